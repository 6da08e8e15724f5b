import { setTimeout as sleep } from 'node:timers/promises';
import { inLanguage } from '#contracts';
import {
  correction,
  isProvokedRepeat,
  localeOf,
  mayStillWrite,
  needsNoCheck,
  supportsClaim,
} from './claims/evidence.js';
import { claimIn, isPlainClaim } from './claims/wording.js';
import { type Cause, describeFailure } from './faults/failures.js';
import { causeOf, isFinal, noteFor, triesFor, waitMs } from './faults/retry-policy.js';
import { formatNote, readFormatted } from './reply-format.js';
import { replyFromResults } from './reply-from-results.js';
import { NOTES } from './request/prompts.js';
import { MORE_TOOLS } from './request/shown-tools.js';
import type { Attempt, Requester, Setback } from './requester.js';
import type { Answer, Mode, ModelSettings, Question, ReplyFormat, AssistantMessage } from './types.js';
import { unusedAmounts } from './unused-amounts.js';

const FORMAT_TRIES = 2;

type Wish = Omit<Attempt, 'mode'>;

const isTurn = (outcome: AssistantMessage | Setback): outcome is AssistantMessage => 'calls' in outcome;

/** One `ask`: which requests it takes, in which mode, until there is a turn that can be trusted. */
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
    this.mode = question.mode === 'json_plan' || toolCalling === 'json_plan' || refusesTools ? 'json_plan' : 'native';
    this.hasTools = question.tools.length > 0;
    this.toolsRan = question.current.rounds.length > 0;
    this.toolsWorked = question.current.rounds.some(({ outcomes }) => outcomes.some(({ result }) => result.success));
  }

  async answer(): Promise<Answer> {
    const { format } = this.question;
    const finding = format ? this.formattedMessage(format) : this.plainMessage();
    const outcome = await finding.catch((error: unknown) => this.unforeseen(error));
    const { usage, stream } = this.requester;
    stream.settle(isTurn(outcome) && outcome.calls.length === 0 ? outcome.text : '');
    if (isTurn(outcome)) return { mode: this.mode, usage, assistant: outcome };

    const error = 'error' in outcome ? outcome.error : undefined;
    this.requester.warn({ cause: causeOf(outcome), status: error?.status }, 'The model gave no answer');
    return { mode: this.mode, usage, error: describeFailure(causeOf(outcome), error, this.settings.apiKey) };
  }

  private async plainMessage(): Promise<AssistantMessage | Setback> {
    const told = this.settings.replyFromResults ? replyFromResults(this.question) : null;
    const found = told ? await this.turnBeside(told) : await this.truthfulTurn();
    return isTurn(found) && found.calls.length === 0 ? this.withCaveats(found) : found;
  }

  /** While an amount is unused the model may make more calls, but its words are not used: a small one says it did all. */
  private async turnBeside(told: string): Promise<AssistantMessage | Setback> {
    const { current, mayCall } = this.question;
    const unused = unusedAmounts(this.question);
    if (unused.length === 0) return { text: told, calls: [] };
    const more = mayCall && (await this.persist({ mayCall, quiet: true }));
    if (more && isTurn(more) && more.calls.length > 0) return more;
    const [chinese, english] = [unused.join('、'), unused.join(', ')];
    const note = inLanguage(
      localeOf(current),
      `（消息里的 ${chinese} 没有用到。）`,
      `(Nothing was done with ${english}.)`,
    );
    return { text: `${told}\n${note}`, calls: [] };
  }

  /** A format beside `tools` stops many models from calling any, so it is asked for once the reply is known. */
  private async formattedMessage(format: ReplyFormat): Promise<AssistantMessage | Setback> {
    const draft = this.hasTools ? await this.plainMessage() : undefined;
    if (draft && (!isTurn(draft) || draft.calls.length > 0)) return draft;
    let fault: string | undefined;
    for (let tries = 0; tries < FORMAT_TRIES; tries++) {
      const note = formatNote(format, draft?.text, fault);
      const assistant = await this.persist({ mayCall: false, quiet: true, format, note });
      if (!isTurn(assistant)) return assistant;
      if (assistant.cutShort) return { flaw: 'unreadable', cut: true };
      const read = readFormatted(assistant.text, format);
      if ('json' in read) return { ...assistant, text: read.json };
      fault = read.fault;
    }
    return { flaw: 'unreadable', cut: false };
  }

  /** What the user must know of a reply, and the model would not tell them. */
  private withCaveats(reply: AssistantMessage): AssistantMessage {
    const { current, pictures = [] } = this.question;
    const say = (chinese: string, english: string): string => inLanguage(localeOf(current), chinese, english);
    const caveats = [
      reply.cutShort && say('（回复太长，在这里被截断了。）', '(The reply was too long, and breaks off here.)'),
      pictures.length > 0 &&
        this.requester.traits.noPictures &&
        say(
          '（当前模型不能看图片，所以没有读取图片。请把内容打出来。）',
          '(This model cannot see pictures, so yours was not read. Please type what it says.)',
        ),
    ];
    return { ...reply, text: [reply.text, ...caveats].filter(Boolean).join('\n\n') };
  }

  /** An answer that breaks the reader would break it again, so it must end the run and not be retried for ever. */
  private unforeseen(error: unknown): Setback {
    this.requester.signal.throwIfAborted();
    const frames = (error as Error).stack?.split('\n').filter((line) => /^\s+at /.test(line));
    this.requester.warn({ error: (error as Error).name, frames }, "The model's answer could not be handled");
    return { flaw: 'unreadable', cut: false };
  }

  private async truthfulTurn(): Promise<AssistantMessage | Setback> {
    const { question } = this;
    const mayCall = question.mayCall && this.hasTools;
    if (needsNoCheck(question)) return this.summarized({ mayCall });
    const doubt = (text: string): boolean => {
      const claim = claimIn(text, question.tools);
      return claim !== null && !supportsClaim(claim, question);
    };
    const isFalse = (assistant: AssistantMessage): boolean => assistant.calls.length === 0 && doubt(assistant.text);

    const first = await this.summarized({ mayCall, doubt });
    if (!isTurn(first) || !isFalse(first)) return first;
    if (!isPlainClaim(first.text, question.current.message, question.tools)) {
      return { ...first, text: `${first.text}\n\n(${correction(question, false)})` };
    }

    this.requester.warn({}, 'The model claimed a change that no tool made, and is asked again');
    const mayWrite = mayCall && mayStillWrite(question);
    const note = mayWrite ? NOTES.falseClaim : NOTES.falseClaimInReply;
    const second = await this.persist({ mayCall: mayWrite, doubt, note });
    const mended = isTurn(second) && !isFalse(second) && !isProvokedRepeat(second, question);
    return mended ? second : { text: correction(question, true), calls: [] };
  }

  private async summarized(wish: Wish): Promise<AssistantMessage | Setback> {
    if (!this.settings.alwaysSummarize || !this.toolsRan || !wish.mayCall) return this.persist(wish);
    const draft = await this.persist({ ...wish, quiet: true });
    if (!isTurn(draft) || draft.calls.length > 0) return draft;
    const summary = await this.persist({ ...wish, mayCall: false });
    return isTurn(summary) ? summary : draft;
  }

  /** Tries until there is a turn, or the tries of every mode, or the time, are used up. */
  private async persist(first: Wish): Promise<AssistantMessage | Setback> {
    let { mayCall, note } = first;
    let tries = 0;
    for (let waits = 0; ;) {
      const notes = [note, !first.format && this.closingNote(mayCall)].filter(Boolean).join(' ');
      const outcome = await this.requester.attempt({ ...first, mode: this.mode, mayCall, note: notes });
      const search = isTurn(outcome) && outcome.calls.find(({ name }) => name === MORE_TOOLS.name);
      if (search && this.requester.showToolsFor(Object.values(search.args ?? {}).join(' '))) {
        note = NOTES.moreTools;
        continue;
      }
      if (isTurn(outcome) || isFinal(outcome)) return outcome;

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
    const unused = unusedAmounts(this.question);
    if (this.toolsWorked) return NOTES.planGoesOn(unused);
    return !this.toolsRan && unused.length > 1 ? NOTES.planHasSeveral(unused) : undefined;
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
