import { Inject, Injectable } from '@nestjs/common';
import type { Job } from 'bullmq';
import { handBack } from '#platform';
import { Catalogue } from '../../catalogue/catalogue.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { Stores } from '../../stores/stores.js';
import { ReplyStream } from '../events/reply-stream.js';
import { RunSignals } from '../events/run-signals.js';
import { nextStep } from '../logic/next-step.js';
import { callsWithJobs, type Run } from '../logic/run.js';
import { takeAnswer } from '../logic/take-answer.js';
import { takeResults } from '../logic/take-results.js';
import { ModelAsker } from './model-asker.js';
import { RunChanges, type Transition } from './run-changes.js';
import { RunQueues, type StepJob } from './run-queues.js';

const BUSY_MODEL_PAUSE_MS = 500;

/** Takes a run as far as one job can: gathers its results, asks the model, and stores what follows. */
@Injectable()
export class RunStepper {
  private readonly askingByModel = new Map<string, number>();

  constructor(
    private readonly changes: RunChanges,
    private readonly queues: RunQueues,
    private readonly asker: ModelAsker,
    private readonly catalogue: Catalogue,
    private readonly signals: RunSignals,
    private readonly stores: Stores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async step(job: Job<StepJob>, read: Run): Promise<void> {
    const { ticket } = job.data;
    const mustAsk = (run: Run | null): run is Run => run?.ticket === ticket && nextStep(run).kind === 'ask_model';
    let run: Run | null = read;
    let stored: Promise<Run | null> = Promise.resolve(read);

    if (callsWithJobs(read).length > 0) {
      const returned = await this.queues.returnedTo(job, read);
      // The model may read results while they are being stored, since each write's is already in its receipt.
      run = takeResults(read, returned, this.changes.rules);
      stored = this.changes.apply(
        read,
        whileHolding(ticket, (held, rules) => takeResults(held, returned, rules)),
      );
    }
    // Calls that cannot run get their results at once, and the model is asked again.
    while (mustAsk(run)) {
      if ((this.askingByModel.get(run.model!) ?? 0) >= this.settings.MODEL_CONCURRENCY) {
        await stored;
        return handBack(job, BUSY_MODEL_PAUSE_MS * (1 + 2 * Math.random()));
      }
      run = await this.ask(run, stored);
      stored = Promise.resolve(run);
    }
    await stored;
  }

  private async ask(run: Run, stored: Promise<Run | null>): Promise<Run | null> {
    const offer = this.catalogue.offerFor(run.toolsets);
    const reply = new ReplyStream(this.stores.events, run, stored);
    const asking = this.signals.interruptible(run.id);
    const count = (change: number): unknown =>
      this.askingByModel.set(run.model!, (this.askingByModel.get(run.model!) ?? 0) + change);
    count(1);
    try {
      const listener = {
        signal: asking.signal,
        onText: (text: string) => reply.add(text),
        onReset: () => reply.reset(),
      };
      const [answer, held] = await Promise.all([this.asker.ask(run, offer, listener), stored]);
      const setting = { tools: offer.tools, grounding: this.settings.GROUNDING };
      const take = whileHolding(run.ticket, (current, rules) =>
        // Another delivery of this job may have answered the same question.
        current.rounds.length === run.rounds.length ? takeAnswer(current, answer, setting, rules) : current,
      );
      return held && (await this.changes.apply(held, take, reply.close()));
    } catch (error) {
      // It was cancelled, or this gateway is stopping and the sweep will hand the run to another.
      if (asking.signal.aborted) return null;
      asking.abort();
      throw error;
    } finally {
      reply.close();
      asking.release();
      count(-1);
    }
  }
}

/** A gateway that wakes from a pause finds that the ticket has moved on, and changes nothing. */
export const whileHolding =
  (ticket: number, transition: Transition): Transition =>
  (run, rules) =>
    run.ticket === ticket ? transition(run, rules) : run;
