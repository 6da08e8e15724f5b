import { Inject, Injectable } from '@nestjs/common';
import { EventLog } from '#platform';
import { Catalogue } from '../../catalogue/catalogue.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { ModelAsker } from '../asking/model-asker.js';
import { ReplyWriter } from '../events/reply-writer.js';
import { RunSignals } from '../events/run-signals.js';
import { withClientTools } from '../logic/client-tools.js';
import { nextStep } from '../logic/next-step.js';
import { type Run, whileHolding } from '../logic/run.js';
import { takeAnswer } from '../logic/take-answer.js';
import { type Returned, takeResults } from '../logic/take-results.js';
import { RunChanges } from './run-changes.js';

/** One step of a run: save the results of its calls, ask the model, and save its answer. */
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
    await this.catalogue.refreshIfLacking(loaded);
    const { fencingToken } = loaded;
    const withResults = whileHolding(fencingToken, (run, rules) => takeResults(run, returned, rules));
    let run = await this.changes.apply(loaded, withResults);
    // The model is asked again if none of its calls could be sent, since each of them has its result already.
    while (run?.fencingToken === fencingToken && nextStep(run).kind === 'ask_model') {
      if (this.asker.isBusy(run)) return 'model_busy';
      run = await this.askAndSave(run);
    }
    return 'done';
  }

  private async askAndSave(run: Run): Promise<Run | null> {
    const reply = new ReplyWriter(this.events, run);
    const { signal, release } = this.signals.interruptible(run.id);
    try {
      const offer = withClientTools(this.catalogue.offerFor(run), run);
      const { answer, ...evidence } = await this.asker.ask(run, offer, {
        signal,
        onText: (text) => reply.add(text),
        onReset: () => reply.reset(),
      });
      const { GROUNDING: grounding, MAX_TOOL_ROUNDS: maxRounds } = this.settings;
      const setting = { tools: offer.tools, withheld: offer.withheld, grounding, maxRounds, ...evidence };
      const take = whileHolding(run.fencingToken, (current, rules) =>
        // Another delivery of this job may have answered the same question.
        current.rounds.length === run.rounds.length ? takeAnswer(current, answer, setting, rules) : current,
      );
      return await this.changes.apply(run, take, reply.close());
    } catch (error) {
      // The run was cancelled, or this gateway is stopping and the sweep will hand the run to another.
      if (signal.aborted) return null;
      throw error;
    } finally {
      reply.close();
      release();
    }
  }
}
