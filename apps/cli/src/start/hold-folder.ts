import { setTimeout as sleep } from 'node:timers/promises';
import { ORPHAN_GRACE_MS, type Progress } from '../servers/index.js';
import type { Settings } from '../settings.js';
import { DataDir } from './data-dir.js';
import type { StartContext } from './local-stores.js';
import { lock } from './running-stack.js';
import { Supervisor } from './supervisor.js';

/** Time for a service to stop, on top of DRAIN_SECONDS. */
const STOP_MARGIN_MS = 15_000;

export const progress: Progress = (line) => console.log(`• ${line}`);

/** Runs `work` with the data folder locked, and afterwards stops every service that it has started. */
export async function holdFolder<T>(settings: Settings, work: (context: StartContext) => Promise<T>): Promise<T> {
  const dir = new DataDir(settings.DATA_DIR);
  await claim(dir);
  const supervisor = new Supervisor(progress, settings.DRAIN_SECONDS * 1000 + STOP_MARGIN_MS);
  try {
    return await Promise.race([work({ settings, dir, supervisor, progress }), supervisor.failure]);
  } finally {
    await supervisor.stop();
    dir.addresses.update({ pid: undefined, gatewayUrl: undefined });
  }
}

async function claim(dir: DataDir): Promise<void> {
  dir.create();
  const { pid, gatewayUrl } = dir.addresses.read();
  if (!(await lock(dir))) {
    const where = gatewayUrl ? `running at ${gatewayUrl}` : 'starting';
    throw new Error(
      `Tallyline is already ${where} on the data in ${dir.path} (process ${pid}).\n` +
        'Use that one, stop it with Ctrl-C, or set another DATA_DIR for a second.',
    );
  }
  dir.addresses.update({ pid: process.pid, gatewayUrl: undefined });
  if (pid) {
    progress('The last start did not stop cleanly. Giving its servers a moment to end');
    await sleep(ORPHAN_GRACE_MS + 500);
  }
}
