import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { RUNS_QUEUE } from '#contracts';
import { EventLog, handBack, type Logger, queuePrefix, quickRedelivery, traced, within } from '#platform';
import { Catalogue } from '../../catalogue/catalogue.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { isStoreOutage, LOG, WORKER_REDIS } from '../../stores/connections.js';
import { ModelAsker } from '../asking/model-asker.js';
import { ReplyWriter } from '../events/reply-writer.js';
import { RunSignals } from '../events/run-signals.js';
import { withClientTools } from '../logic/client-tools.js';
import { giveUp } from '../logic/end-run.js';
import { nextStep, type Returned, takeResults } from '../logic/next-step.js';
import { callsWithJobs, type Run, whileHolding } from '../logic/run.js';
import { takeAnswer } from '../logic/take-answer.js';
import { RunStore } from '../store/run-store.js';
import { RunChanges } from './run-changes.js';
import { RunQueues, type StepJob } from './run-queues.js';

/** Worker slots beyond those that model requests can fill, so that slow models never hold up direct calls. */
const SPARE_SLOTS = 256;
const MAX_FAULTS = 3;
const BUSY_MODEL_PAUSE_MS = 500;
const JUST_SAVED_MS = 1000;

/** Takes steps: the first of a new run, and those that come as jobs. If one fails, the sweep sends it again. */
@Injectable()
export class RunWorker implements OnApplicationBootstrap {
  private worker?: Worker<StepJob>;
  private draining = false;
  private readonly justSaved = new Map<string, Run>();

  constructor(
    private readonly store: RunStore,
    private readonly asker: ModelAsker,
    private readonly catalogue: Catalogue,
    private readonly changes: RunChanges,
    private readonly queues: RunQueues,
    private readonly signals: RunSignals,
    private readonly events: EventLog,
    @Inject(WORKER_REDIS) private readonly workerRedis: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.worker = new Worker<StepJob>(RUNS_QUEUE, (job) => this.process(job), {
      ...quickRedelivery,
      connection: this.workerRedis,
      prefix: queuePrefix(this.settings),
      concurrency: this.settings.MODEL_CONCURRENCY * this.settings.OPENAI_MODEL.length + SPARE_SLOTS,
    }).on('error', (err) => this.log.debug({ err }, 'worker error'));
  }

  /** Stores a new run. If it begins with the model, this gateway takes that step, which saves a trip through the queue. */
  async start(run: Run): Promise<void> {
    await this.changes.insert(run);
    if (this.draining || nextStep(run).kind !== 'ask_model') return this.changes.enqueue(run);
    this.queues.holdLeaseDuring(run, this.takeFirst(run));
  }

  /** Takes no more steps. Model requests that outlast `waitMs` are dropped, and another gateway makes them again. */
  async drain(waitMs: number): Promise<void> {
    this.draining = true;
    const closed = Promise.all([this.worker?.close(), this.queues.allLeasesReleased()]);
    if (await within(waitMs, closed)) return;
    this.signals.interruptAllHere();
    await within(1000, closed);
  }

  private async process(job: Job<StepJob>): Promise<void> {
    const { runId, fencingToken } = job.data;
    const kept = this.justSaved.get(runId);
    this.justSaved.delete(runId);
    const loading = kept?.fencingToken === fencingToken ? kept : this.store.find(runId);
    const [run, values] = await Promise.all([loading, job.getChildrenValues()]);
    if (!run || run.fencingToken !== fencingToken) return;
    // The job's first worker stopped responding, but may only be paused. A new fencing token keeps it from saving.
    if (job.stalledCounter > 0) return this.changes.recover(run, fencingToken);
    const outcome = await this.take(run, await this.queues.returnedTo(run, values));
    if (outcome === 'model_busy') await handBack(job, BUSY_MODEL_PAUSE_MS * (1 + 2 * Math.random()));
  }

  private takeFirst(run: Run): Promise<void> {
    return this.take(run)
      .then((outcome) => (outcome === 'model_busy' ? this.changes.enqueue(run) : undefined))
      .catch((err: unknown) => this.log.warn({ err, runId: run.id }, 'left a step to the sweep'));
  }

  private async take(run: Run, returned: Returned = new Map()): Promise<'done' | 'model_busy'> {
    const runId = run.id;
    try {
      return await traced('step', { parent: run.trace ?? {}, attributes: { runId } }, () => this.step(run, returned));
    } catch (error) {
      if (isStoreOutage(error)) throw error;
      this.log.error({ err: error, runId }, 'step failed');
      await this.changes.apply(run, whileHolding(run.fencingToken, countFault));
      return 'done';
    }
  }

  /**
   * One step of a run: save the results of its calls, ask the model, and save its answer. `model_busy` means that the
   * step must be taken again later, under the same fencing token.
   */
  private async step(loaded: Run, returned: Returned): Promise<'done' | 'model_busy'> {
    await this.catalogue.refreshIfLacking(loaded);
    const { fencingToken } = loaded;
    const withResults = whileHolding(fencingToken, (run, rules) => takeResults(run, returned, rules));
    const asksModel = (run: Run | null): run is Run =>
      run?.fencingToken === fencingToken && nextStep(run).kind === 'ask_model';
    const next = withResults(loaded, this.changes.rules);
    const saving = this.changes.apply(loaded, withResults);
    // The model need not wait for that save, since its answer is used only after it.
    let run = asksModel(next) && !this.asker.isBusy(next) ? await this.askAndSave(next, saving) : await saving;
    // The model is asked again if none of its calls could be sent, since each of them has its result already.
    while (asksModel(run)) {
      if (this.asker.isBusy(run)) return 'model_busy';
      run = await this.askAndSave(run);
    }
    if (run) this.keepBriefly(run);
    return 'done';
  }

  /** `saving` gives `run` once it is stored. */
  private async askAndSave(run: Run, saving: Promise<Run | null> = Promise.resolve(run)): Promise<Run | null> {
    const reply = new ReplyWriter(this.events, run, saving);
    const { signal, interrupt, release } = this.signals.interruptible(run.id);
    try {
      const offer = withClientTools(this.catalogue.offerFor(run), run);
      const [saved, { answer, ...evidence }] = await Promise.all([
        saving.then((stored) => (stored?.fencingToken === run.fencingToken ? stored : interrupt())),
        this.asker.ask(run, offer, { signal, onText: (text) => reply.add(text), onReset: () => reply.reset() }),
      ]);
      if (!saved) return null;
      const { GROUNDING: grounding, MAX_TOOL_ROUNDS: maxRounds } = this.settings;
      const setting = { tools: offer.tools, withheld: offer.withheld, grounding, maxRounds, ...evidence };
      const take = whileHolding(run.fencingToken, (current, rules) =>
        // Another delivery of this job may have answered the same question.
        current.rounds.length === run.rounds.length ? takeAnswer(current, answer, setting, rules) : current,
      );
      return await this.changes.apply(saved, take, reply.close());
    } catch (error) {
      // The run was cancelled, or this gateway is stopping and the sweep will hand the run to another.
      if (signal.aborted) return null;
      interrupt();
      throw error;
    } finally {
      reply.close();
      release();
      await Promise.allSettled([saving]);
    }
  }

  /** A quick tool's result often comes back to this gateway. If the copy is stale by then, saving it fails and reloads. */
  private keepBriefly(run: Run): void {
    if (callsWithJobs(run).length === 0) return;
    this.justSaved.set(run.id, run);
    setTimeout(() => this.justSaved.get(run.id) === run && this.justSaved.delete(run.id), JUST_SAVED_MS).unref();
  }
}

function countFault(run: Run): Run {
  const counted = { ...run, faults: run.faults + 1 };
  if (counted.faults < MAX_FAULTS) return counted;
  return giveUp(counted, { code: 'internal_error', message: 'Something went wrong here. It has been logged.' });
}
