// For --import: the points are `before-N` and `after-N`, around the write that stores version N of a run.
import { RunStore } from '../../../dist/apps/gateway/src/runs/store/run-store.js';
import { Sweep } from '../../../dist/apps/gateway/src/runs/engine/sweep.js';
import { stopAt, wrap } from './stop-point.mjs';

const around =
  (step) =>
  async (store, run, ...rest) => {
    await stopAt(`before-${run.version + step}`, run);
    const stored = await store(run, ...rest);
    await stopAt(`after-${run.version + step}`, run);
    return stored;
  };

wrap(RunStore.prototype, 'insert', around(0));
wrap(RunStore.prototype, 'save', around(1));
// A stopped gateway does not mend its own runs.
wrap(Sweep.prototype, 'sweep', async () => undefined);
