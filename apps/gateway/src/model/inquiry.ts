import { setTimeout as sleep } from 'node:timers/promises';
import { inLanguage } from '#contracts';
import { ChooseThenFill } from './choosing/choose-then-fill.js';
import { declaresKinds } from './choosing/options.js';
import { replyPrompt } from './choosing/prompts.js';
import { withOutcomes, wordsNeeded } from './choosing/reply.js';
import { type Cause, describeFailure } from './faults/failures.js';
import { causeOf, isFinal, noteFor, triesFor, waitMs } from './faults/retry-policy.js';
import { formatNote, readFormatted } from './reply-format.js';
import { MORE_TOOLS, NOTES } from './request/prompts.js';
import type { Attempt, Requester, FailedAttempt } from './requester.js';
import type { Answer, Mode, ModelSettings, Question, ReadyReply, ReplyFormat, AssistantMessage } from './types.js';

const MAX_FORMAT_TRIES = 2;

type Request = Omit<Attempt, 'mode'>;

const isMessage = (outcome: AssistantMessage | FailedAttempt): outcome is AssistantMessage => 'calls' in outcome;

/** One `ask`: which requests it takes, in which mode, until there is a usable answer. */
export class Inquiry {
  private mode: Mode;
  private readonly hasTools: boolean;
  private readonly toolsRan: boolean;
  private readonly toolsWorked: boolean;

  constructor(
    private readonly question: Question,
    private readonly requester: Requester,
    private readonly settings: ModelSettings,
  ) {
    const { toolCalling } = settings;
    const refusesTools = toolCalling === 'auto' && requester.traits.noTools;
    const plans = question.mode === 'json_plan' || toolCalling === 'json_plan' || refusesTools;
    this.mode = toolCalling === 'choose' ? 'choose' : plans ? 'json_plan' : 'native';
    this.hasTools = question.tools.length > 0;
    this.toolsRan = question.current.rounds.length > 0;
    this.toolsWorked = question.current.rounds.some(({ outcomes }) => outcomes.some(({ result }) => result.success));
  }

  async answer(): Promise<Answer> {
    const { format } = this.question;
    const pending = format ? this.formattedMessage(format) : this.plainMessage();
    const outcome = await pending.catch((error: unknown) => this.unreadable(error));
    const { usage, stream } = this.requester;
    stream.settle(isMessage(outcome) && outcome.calls.length === 0 ? outcome.text : '');
    const { shownTools } = this.requester;
    if (isMessage(outcome))
      return { mode: this.mode, usage, assistant: outcome, ...(shownTools.length > 0 && { shownTools }) };

    const error = 'error' in outcome ? outcome.error : undefined;
    this.requester.warn({ cause: causeOf(outcome), status: error?.status }, 'The model gave no answer');
    return { mode: this.mode, usage, error: describeFailure(causeOf(outcome), error, this.settings.apiKey) };
  }

  private async plainMessage(): Promise<AssistantMessage | FailedAttempt> {
    const ready = this.settings.replyFromResults ? this.question.guard?.readyReply() : null;
    const chooses = this.mode === 'choose' && this.hasTools;
    const found = await (chooses ? this.chosenMessage(ready) : ready ? this.callsOr(ready) : this.checkedMessage());
    return isMessage(found) && found.calls.length === 0 ? this.withCaveats(found) : found;
  }

  /** Calls come from choosing and filling. Only once the model has chosen none may it write freely. */
  private async chosenMessage(ready?: ReadyReply | null): Promise<AssistantMessage | FailedAttempt> {
    const { question, requester, settings } = this;
    // Only a toolset that declares its kinds has said that one call of a kind answers a whole message.
    const isAnswered =
      ready?.isComplete && declaresKinds(question, question.current.rounds.at(-1)!.assistant.calls[0]!.name);
    const steps = new ChooseThenFill(question, (step) => this.withRetries({ ...step, mayCall: false, quiet: true }));
    const chosen = question.mayCall && !isAnswered ? await steps.next(requester.toolsFor(this.mode)) : {};
    if ('calls' in chosen) return chosen;
    if (ready) return { text: ready.text, calls: [] };
    if ('flaw' in chosen || 'fault' in chosen) return chosen;

    const needsWords = !settings.replyFromResults || wordsNeeded(question);
    const words = needsWords
      ? await this.checkedMessage({ prompt: replyPrompt(question), note: chosen.note })
      : { text: '', calls: [] };
    return isMessage(words) ? { ...words, text: withOutcomes(words.text, question, settings.replyFromResults) } : words;
  }

  /** The model may still make calls, but its own words are not used: a small one says that it did everything. */
  private async callsOr({ text, isComplete }: ReadyReply): Promise<AssistantMessage> {
    const more = !isComplete && this.question.mayCall && (await this.withRetries({ mayCall: true, quiet: true }));
    return more && isMessage(more) && more.calls.length > 0 ? more : { text, calls: [] };
  }

  /** A format beside `tools` stops many models from calling any, so it is asked for once the reply is known. */
  private async formattedMessage(format: ReplyFormat): Promise<AssistantMessage | FailedAttempt> {
    const draft = this.hasTools ? await this.plainMessage() : undefined;
    if (draft && (!isMessage(draft) || draft.calls.length > 0)) return draft;
    let fault: string | undefined;
    for (let tries = 0; tries < MAX_FORMAT_TRIES; tries++) {
      const note = formatNote(format, draft?.text, fault);
      const assistant = await this.withRetries({ mayCall: false, quiet: true, format, note });
      if (!isMessage(assistant)) return assistant;
      if (assistant.cutShort) return { flaw: 'unreadable', cut: true };
      const read = readFormatted(assistant.text, format);
      if ('json' in read) return { ...assistant, text: read.json };
      fault = read.fault;
    }
    return { flaw: 'unreadable', cut: false };
  }

  /** Adds a line where the reply was cut off, or a picture was not read. */
  private withCaveats(reply: AssistantMessage): AssistantMessage {
    const { current, pictures = [] } = this.question;
    const say = (chinese: string, english: string): string => inLanguage(current.context!.locale, chinese, english);
    const caveats = [
      reply.cutShort && say('（回复太长，在这里被截断了。）', '(The reply was too long, and breaks off here.)'),
      pictures.length > 0 &&
        this.requester.traits.noPictures &&
        say(
          '（当前模型不能看图片，所以没有读取图片。请把内容打出来。）',
          '(This model cannot see pictures, so yours was not read. Please type what it says.)',
        ),
      this.requester.picturesRefused &&
        say(
          '（模型没有接受这张图片，所以没有读取。请把内容打出来。）',
          '(The model did not accept your picture, so it was not read. Please type what it says.)',
        ),
    ];
    return { ...reply, text: [reply.text, ...caveats].filter(Boolean).join('\n\n') };
  }

  /** An answer that makes our own code throw ends the run. Otherwise the step would be retried for ever. */
  private unreadable(error: unknown): FailedAttempt {
    this.requester.signal.throwIfAborted();
    const frames = (error as Error).stack?.split('\n').filter((line) => /^\s+at /.test(line));
    this.requester.warn({ error: (error as Error).name, frames }, "The model's answer could not be handled");
    return { flaw: 'unreadable', cut: false };
  }

  /** With a `prompt` of its own, the model may only reply. */
  private async checkedMessage(step: Pick<Request, 'prompt' | 'note'> = {}): Promise<AssistantMessage | FailedAttempt> {
    const mayCall = this.question.mayCall && this.hasTools && !step.prompt;
    const check = this.question.guard?.claimCheck();
    const holdsBack = check?.isFalse;
    const first = await this.summarized({ ...step, mayCall, holdsBack });
    if (!check || !isMessage(first) || first.calls.length > 0) return first;

    const verdict = check.judge(first.text, mayCall);
    if (verdict.kind === 'allow') return first;
    if (verdict.kind === 'rewrite') return { ...first, text: verdict.text };
    this.requester.warn({}, 'The model claimed a change that no tool made, and is asked again');
    const retry = await this.withRetries({ ...step, mayCall: verdict.mayCall, holdsBack, note: verdict.note });
    return isMessage(retry) && verdict.accepts(retry) ? retry : { text: verdict.otherwise, calls: [] };
  }

  private async summarized(request: Request): Promise<AssistantMessage | FailedAttempt> {
    if (!this.settings.alwaysSummarize || !this.toolsRan || !request.mayCall) return this.withRetries(request);
    const draft = await this.withRetries({ ...request, quiet: true });
    if (!isMessage(draft) || draft.calls.length > 0) return draft;
    const summary = await this.withRetries({ ...request, mayCall: false });
    return isMessage(summary) ? summary : draft;
  }

  /** Tries until it has an answer, or has run out of tries or time. */
  private async withRetries(first: Request): Promise<AssistantMessage | FailedAttempt> {
    let { mayCall, note } = first;
    let tries = 0;
    for (let waits = 0; ;) {
      const notes = [note, !first.format && !first.prompt && this.closingNote(mayCall)].filter(Boolean).join(' ');
      const outcome = await this.requester.attempt({ ...first, mode: this.mode, mayCall, note: notes });
      const search = isMessage(outcome) && outcome.calls.find(({ name }) => name === MORE_TOOLS.name);
      if (search && this.requester.showToolsFor(Object.values(search.args ?? {}).join(' '))) {
        note = NOTES.moreTools;
        continue;
      }
      if (isMessage(outcome) || isFinal(outcome)) return outcome;

      // Where every call so far has failed, the model gets one more chance to mend it.
      const onlyReplyIsLeft = this.toolsRan && (this.toolsWorked || tries > 0);
      if ('flaw' in outcome && outcome.flaw === 'empty' && mayCall && onlyReplyIsLeft) {
        [mayCall, tries, note] = [false, 0, first.note];
        continue;
      }
      if (++tries < triesFor(outcome)) note = (mayCall ? noteFor(outcome, this.mode) : undefined) ?? note;
      else if (this.switchToPlan(causeOf(outcome))) [tries, note] = [0, first.note];
      else return outcome;

      const ms = waitMs(outcome, waits);
      if (Date.now() + ms >= this.requester.deadline) return outcome;
      if (ms > 0) waits++;
      await this.pause(ms);
    }
  }

  private closingNote(mayCall: boolean): string | undefined {
    if (!mayCall) return this.toolsRan ? NOTES.replyNow : undefined;
    if (this.mode !== 'json_plan') return undefined;
    return [this.question.guard?.planNote(), this.toolsWorked && NOTES.finishPlan].filter(Boolean).join(' ');
  }

  private switchToPlan(cause: Cause): boolean {
    if (this.mode !== 'native' || this.settings.toolCalling !== 'auto' || !this.hasTools) return false;
    this.mode = 'json_plan';
    this.requester.warn({ cause }, 'Native tool calling failed, so the run goes on with the JSON plan');
    return true;
  }

  private async pause(ms: number): Promise<void> {
    const { signal, stream } = this.requester;
    stream.settle('');
    if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}
