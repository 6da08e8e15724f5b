import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DelayedError, type Job, Worker } from 'bullmq';
import { RUNS_QUEUE } from '#contracts';
import { type Logger, queuePrefix, quickRedelivery, traced, within } from '#platform';
import { SETTINGS, type Settings } from '../../settings.js';
import { isStoreOutage, LOG, Stores } from '../../stores/stores.js';
import { RunSignals } from '../events/run-signals.js';
import { giveUp } from '../logic/end-run.js';
import type { Run } from '../logic/run.js';
import { RunChanges } from './run-changes.js';
import type { StepJob } from './run-queues.js';
import { RunStepper, whileHolding } from './run-stepper.js';
import { RunStore } from './run-store.js';

/** Slots that no model can fill, so that results and direct calls go on however slow the models are. */
const SPARE_SLOTS = 256;
const MOST_FAULTS = 3;

/** Takes step jobs from the queue. A job that fails is simply gone, and the sweep replaces it. */
@Injectable()
export class RunWorker implements OnApplicationBootstrap {
  private worker?: Worker<StepJob>;

  constructor(
    private readonly store: RunStore,
    private readonly stepper: RunStepper,
    private readonly changes: RunChanges,
    private readonly signals: RunSignals,
    private readonly stores: Stores,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.worker = new Worker<StepJob>(RUNS_QUEUE, (job) => this.process(job), {
      ...quickRedelivery,
      connection: this.stores.workerRedis,
      prefix: queuePrefix(this.settings),
      concurrency: this.settings.MODEL_CONCURRENCY * this.settings.OPENAI_MODEL.length + SPARE_SLOTS,
    }).on('error', (err) => this.log.debug({ err }, 'worker error'));
  }

  /** Takes no more jobs. Model requests that outlast `waitMs` are dropped, and another gateway makes them again. */
  async drain(waitMs: number): Promise<void> {
    const closed = this.worker?.close() ?? Promise.resolve();
    if (await within(waitMs, closed)) return;
    this.signals.interruptAllHere();
    await within(1000, closed);
  }

  private async process(job: Job<StepJob>): Promise<void> {
    const { runId, ticket } = job.data;
    const run = await this.store.find(runId);
    if (run?.ticket !== ticket) return;
    // Its first worker may be only paused, so the two must not share a ticket.
    if (job.stalledCounter > 0) return this.changes.recover(run, ticket);
    try {
      await traced('step', { parent: run.trace ?? {}, attributes: { runId } }, () => this.stepper.step(job, run));
    } catch (error) {
      if (error instanceof DelayedError || isStoreOutage(error)) throw error;
      this.log.error({ err: error, runId }, 'step failed');
      await this.changes.apply(run, whileHolding(ticket, countFault));
    }
  }
}

function countFault(run: Run): Run {
  const counted = { ...run, faults: run.faults + 1 };
  if (counted.faults < MOST_FAULTS) return counted;
  return giveUp(counted, { code: 'internal_error', message: 'Something went wrong here. It has been logged.' });
}
