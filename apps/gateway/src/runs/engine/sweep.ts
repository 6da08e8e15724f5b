import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { type Logger, RunFlags } from '#platform';
import { Chores } from '../../stores/chores.js';
import { isStoreOutage, LOG } from '../../stores/connections.js';
import { enforceDeadline } from '../logic/end-run.js';
import type { Run } from '../logic/run.js';
import { type OpenRun, RunStore } from '../store/run-store.js';
import { RunChanges } from './run-changes.js';
import { RunQueues } from './run-queues.js';

const SWEEP_MS = 1000;
/** Time enough for a gateway that has just saved a run to send its job. */
const QUIET_MS = 1500;
const AT_ONCE = 32;

/** Compares the open runs in MongoDB with the jobs in Redis, and does whatever a crash left undone. */
@Injectable()
export class Sweep implements OnApplicationBootstrap {
  constructor(
    private readonly store: RunStore,
    private readonly queues: RunQueues,
    private readonly changes: RunChanges,
    private readonly chores: Chores,
    private readonly flags: RunFlags,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.onOneGateway('sweep', SWEEP_MS, () => this.sweep());
  }

  private async sweep(): Promise<void> {
    const now = Date.now();
    const quiet = await this.store.quietSince(new Date(now - QUIET_MS));
    const isLate = (run: OpenRun): boolean => run.open!.deadlineMs <= now;
    // The deadline only limits the wait for an executor. A call that has begun has its tool's own timeout.
    const working = await this.flags.having(
      'working',
      quiet.filter(isLate).map(({ _id }) => _id),
    );
    const isOverdue = (run: OpenRun): boolean => isLate(run) && !working.has(run._id);
    const lost = await this.queues.withoutJob(quiet.filter((run) => run.status !== 'queued' && !isOverdue(run)));
    const heldUp = new Set(quiet.flatMap((run) => (run.status === 'queued' ? [run.conversationId!] : [])));

    const tasks = [
      ...quiet.filter(isOverdue).map((open) => this.withRun(open, (run) => this.changes.apply(run, enforceDeadline))),
      ...lost.map((open) => this.withRun(open, (run) => this.changes.recover(run, open.fencingToken))),
      ...[...heldUp].map((conversationId) => () => this.changes.advanceConversation(conversationId)),
    ];
    while (tasks.length > 0)
      await Promise.all(tasks.splice(0, AT_ONCE).map((task) => task().catch((error: unknown) => this.report(error))));
  }

  private withRun({ _id }: OpenRun, mend: (run: Run) => Promise<unknown>): () => Promise<void> {
    return async () => {
      const run = await this.store.find(_id);
      if (run) await mend(run);
    };
  }

  /** One broken run must not keep the sweep from the others. */
  private report(err: unknown): void {
    if (isStoreOutage(err)) throw err;
    this.log.error({ err }, 'the sweep could not mend a run');
  }
}
