import { Inject, Injectable } from '@nestjs/common';
import { EventLog, within } from '#platform';
import { Catalogue } from '../../catalogue/catalogue.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { ModelAsker } from '../asking/model-asker.js';
import { ReplyWriter } from '../events/reply-writer.js';
import { RunSignals } from '../events/run-signals.js';
import { nextStep } from '../logic/next-step.js';
import { type Run, type Transition, whileHolding } from '../logic/run.js';
import { takeAnswer } from '../logic/take-answer.js';
import { type Returned, takeResults } from '../logic/take-results.js';
import { RunChanges } from './run-changes.js';

/** An answer that comes within this time, as the phrasebook's does, is stored in one write with the results before it. */
const QUICK_MS = 25;

/** One step of a run: take the results of its calls, ask the model, take its answer, and store. */
@Injectable()
export class RunStepper {
  constructor(
    private readonly changes: RunChanges,
    private readonly asker: ModelAsker,
    private readonly catalogue: Catalogue,
    private readonly signals: RunSignals,
    private readonly events: EventLog,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** `model_busy` means that the step must be taken again later, under the same fencing token. */
  async step(loaded: Run, returned: Returned): Promise<'done' | 'model_busy'> {
    await this.catalogue.refreshIfEmpty();
    const asksModel = (run: Run): boolean =>
      run.fencingToken === loaded.fencingToken && nextStep(run).kind === 'ask_model';
    const withResults = whileHolding(loaded.fencingToken, (run, rules) => takeResults(run, returned, rules));
    let stored: Run | null = loaded;
    // The model is asked again where its calls could not run, or where the last one was declined meanwhile.
    do {
      const run = withResults(stored, this.changes.rules);
      const isBusy = this.asker.isBusy(run);
      if (asksModel(run) && !isBusy) stored = await this.askAndStore(run, stored, withResults);
      else stored = await this.changes.apply(stored, withResults);
      if (stored && asksModel(stored) && isBusy) return 'model_busy';
    } while (stored && asksModel(stored));
    return 'done';
  }

  /** `run` is `stored` with its results. A crash may lose them before they are stored, since receipts give them again. */
  private async askAndStore(run: Run, stored: Run, withResults: Transition): Promise<Run | null> {
    const reply = new ReplyWriter(this.events, run);
    const { signal, interrupt, release } = this.signals.interruptible(run.id);
    try {
      const offer = this.catalogue.offerFor(run);
      const asking = this.asker.ask(run, offer, {
        signal,
        onText: (text) => reply.add(text),
        onReset: () => reply.reset(),
      });
      if (!(await within(QUICK_MS, asking))) {
        const saved = await this.changes.apply(stored, withResults);
        if (saved?.fencingToken !== run.fencingToken) interrupt();
        signal.throwIfAborted();
        stored = saved!;
        reply.open();
      }
      const { answer, history } = await asking;
      const { GROUNDING: grounding, MAX_TOOL_ROUNDS: maxRounds } = this.settings;
      const setting = { tools: offer.tools, withheld: offer.withheld, grounding, maxRounds, history };
      const take = whileHolding(run.fencingToken, (current, rules) =>
        // Another delivery of this job may have answered the same question.
        current.rounds.length === run.rounds.length
          ? takeAnswer(withResults(current, rules), answer, setting, rules)
          : current,
      );
      return await this.changes.apply(stored, take, reply.close());
    } catch (error) {
      // The run was cancelled, or this gateway is stopping and the sweep will hand the run to another.
      if (signal.aborted) return null;
      interrupt();
      throw error;
    } finally {
      reply.close();
      release();
    }
  }
}
