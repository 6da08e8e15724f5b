import type { ToolEntry } from '#contracts';
import { classify, type Fault } from './faults/classify.js';
import { describeFailure } from './faults/failures.js';
import { RequestError } from './faults/request-error.js';
import { type Flaw, readAnswer } from './reading/read-answer.js';
import { thinkingIn, withoutReasoning } from './reading/reasoning.js';
import {
  type Approach,
  buildRequest,
  formOf,
  MAX_OVERFLOWS,
  type Prompt,
  tokenLimit,
} from './request/build-request.js';
import { sizeOf } from './request/fit-to-size.js';
import { MORE_TOOLS } from './request/prompts.js';
import { ReplyStream } from './streaming/reply-stream.js';
import { adapt, hasPictures, withoutSchema } from './traits/adapt.js';
import type { TraitMemory, Traits } from './traits/traits.js';
import type {
  AssistantMessage,
  Listener,
  Mode,
  ModelObserver,
  ModelSettings,
  Question,
  ReplyFormat,
  Shown,
  Usage,
} from './types.js';
import type { ChatRequest, Completion } from './wire/chat.js';
import { CompletionAssembler } from './wire/completion-assembler.js';
import type { Provider } from './wire/provider.js';
import { bodyOf } from './wire/request-body.js';
import { ResponseAssembler } from './wire/response-assembler.js';

/** Stops two adaptations from undoing each other for ever. No provider needs this many. */
const MAX_ADAPTATIONS = 10;
/** A refusal of these kinds says nothing of the request's shape. */
const TEACHES_NOTHING = new Set<Fault>(['auth', 'region', 'quota', 'over_tier', 'context', 'rate_limit']);
const MAY_BE_PICTURES = new Set<Fault>(['rejected', 'context', 'over_tier']);
const NOT_SERVED = new Set<Fault>(['wrong_url', 'unknown_model', 'auth']);
/** Providers name an ordinary end in many ways. Any other reason means that the answer was broken off. */
const ENDED = /^(?:\w*stop\w*|tool\w*|function_calls?|eos\w*|end\w*|completed?|finished|normal|null|none)$/i;
const OUT_OF_TOKENS = /length|max_\w*tokens/i;
const USUAL_CHARS_PER_TOKEN = 3;
/** No tokenizer reaches this, so a token count that implies it means that the prompt was truncated. */
const IMPOSSIBLE_CHARS_PER_TOKEN = 7;
const SMALLEST_CONTEXT_TOKENS = 500;

export interface Connection {
  settings: ModelSettings;
  provider: Provider;
  memory: TraitMemory;
  observer: ModelObserver;
  /** Names this model at this endpoint. */
  source: string;
}

export interface Attempt {
  mode: Mode;
  mayCall: boolean;
  note?: string;
  /** Its text will be replaced, so none is streamed. */
  quiet?: boolean;
  /** The answer is to be this JSON, and so is never read as a call or a plan. */
  format?: ReplyFormat;
  prompt?: Prompt;
  /** True of text that must not be streamed. */
  holdsBack?: (text: string) => boolean;
}

export type FailedAttempt = { flaw: Flaw; cut: boolean } | { fault: Fault | 'no_tools'; error: RequestError };

const promptSize = ({ messages, tools }: ChatRequest): number =>
  sizeOf(messages) + (tools ? JSON.stringify(tools).length : 0);

/** Makes the requests of one `ask`, reshaping each until the provider takes it. */
export class Requester {
  readonly usage: Usage = { promptTokens: 0, completionTokens: 0 };
  readonly stream: ReplyStream;
  readonly signal: AbortSignal;
  readonly deadline: number;
  /** Set where only leaving the pictures out helped. It is no trait, since the fault may lie in this one picture. */
  picturesRefused = false;
  /** Traits that were just learned. They are shared only once a request has worked with them. */
  private unproven: Traits | null = null;
  private adaptations = 0;
  private unfinishedStreams = 0;
  private overflows = 0;
  /** What the model has asked to be shown tools for. */
  private readonly searches: string[] = [];
  private shown: Shown = { core: [], added: [] };

  constructor(
    private readonly connection: Connection,
    private readonly question: Question,
    private readonly listener: Listener,
    public traits: Traits,
  ) {
    this.stream = new ReplyStream(listener);
    this.signal = listener.signal;
    this.deadline = Date.now() + connection.settings.timeoutMs;
  }

  /** The names of the tools that the latest request showed beside the core. */
  get shownTools(): string[] {
    return this.shown.added.map(({ name }) => name);
  }

  /** Adds the tools that fit `words` to later requests. False where the model has no search left. */
  showToolsFor(words: string): boolean {
    if (!this.shown.core.some(({ name }) => name === MORE_TOOLS.name)) return false;
    this.searches.push(words);
    return true;
  }

  /** The tools that the next request is to show. */
  toolsFor(mode: Mode): Shown {
    const limits = { isPlan: mode === 'json_plan', hasOverflowed: this.overflows > 0 };
    return (this.shown = this.question.chooseTools({ searches: this.searches, ...limits }));
  }

  async attempt(attempt: Attempt): Promise<AssistantMessage | FailedAttempt> {
    let blamesPictures = false;
    for (;;) {
      const request = this.build(attempt);
      const sent = await this.send(request, attempt);
      if (!(sent instanceof RequestError)) {
        if (this.needsRoomToThink(sent) && this.learn({ thinksLong: true })) continue;
        const read = this.read(sent, attempt);
        const garbled = 'flaw' in read && read.flaw === 'garbled' && request.stream;
        if (garbled && this.learn({ noStreaming: true })) continue;
        return read;
      }

      const fault = classify(sent);
      const isTooLarge = fault === 'context' || fault === 'over_tier';
      // A small context or allowance may have no room for the tokens that were just added for thinking.
      if (isTooLarge && this.unproven?.thinksLong && this.learn({ thinksLong: false })) continue;
      if (isTooLarge && this.shrink(request, attempt)) continue;
      let lesson = this.lessonOf(sent, fault, request);
      if (!lesson && MAY_BE_PICTURES.has(fault) && (blamesPictures || hasPictures(request))) {
        // The request is tried once without them. If that is refused too, they were not the cause, and go back in.
        this.picturesRefused = blamesPictures = !blamesPictures;
        if (blamesPictures) continue;
      }
      // Many servers refuse a schema without naming it. The guess is remembered only if it works.
      if (fault === 'rejected' && request.response_format) lesson ??= withoutSchema(this.traits);
      if (!lesson || !this.learn(lesson)) return { fault, error: sent };
      if (lesson.noTools) return { fault: 'no_tools', error: sent };
    }
  }

  warn(fields: object, message: string): void {
    this.connection.observer.warn({ model: this.question.model, ...fields }, message);
  }

  /** A tool that was held back only for size still runs when it is called. */
  private get callable(): ToolEntry[] {
    const { tools } = this.question;
    return tools.length > 0 ? [...tools, MORE_TOOLS] : [];
  }

  private approach({ mode, mayCall, note, format, prompt }: Attempt): Approach {
    const traits = this.picturesRefused ? { ...this.traits, noPictures: true } : this.traits;
    return { mode, mayCall, note, format, prompt, traits, overflows: this.overflows, shown: this.shown };
  }

  private build(attempt: Attempt): ChatRequest {
    this.toolsFor(attempt.mode);
    return buildRequest(this.question, this.approach(attempt), this.connection.settings, this.connection.source);
  }

  private async send(request: ChatRequest, attempt: Attempt): Promise<Completion | RequestError> {
    const toolNames = this.callable.map(({ name }) => name);
    this.stream.settle('');
    const onContent = this.stream.open({
      plan: formOf(this.approach(attempt)) === 'plan',
      startsInReasoning: this.traits.startsInReasoning ?? false,
      toolNames,
      holdsBack: attempt.holdsBack,
    });
    const show = attempt.quiet || !request.stream ? (): void => {} : onContent;
    const body = bodyOf(request, this.traits, this.connection.settings.extraBody);
    const assembler = 'input' in body ? new ResponseAssembler(show) : new CompletionAssembler(toolNames, show);
    const began = performance.now();
    let outcome = 'aborted';
    let refusal: string | undefined;
    try {
      await this.connection.provider.send(body, assembler, this.signal, this.deadline);
      outcome = 'ok';
      return assembler.completion;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      const fault = classify(error);
      outcome = fault;
      refusal = describeFailure(fault, error, this.connection.settings.apiKey).message;
      return error;
    } finally {
      this.count(request, assembler.completion);
      const ms = performance.now() - began;
      this.connection.observer.request(request.model, outcome, ms / 1000);
      this.listener.onRequest?.({ body, answer: assembler.completion, outcome, error: refusal, ms });
    }
  }

  private read(completion: Completion, attempt: Attempt): AssistantMessage | FailedAttempt {
    const { memory, source } = this.connection;
    const { text, startedInReasoning } = withoutReasoning(completion.content);
    if (startedInReasoning && !this.traits.startsInReasoning) this.learn({ startsInReasoning: true });
    if (this.unproven) {
      memory.remember(source, this.unproven);
      this.warn({ learned: this.unproven }, 'Requests to this model are adapted to what it accepts');
      this.unproven = null;
    }

    const reason = completion.finishReason ?? 'stop';
    const cut = this.isCut(completion);
    if (cut && this.traits.thinksLong && thinkingIn(completion) === 'all') return { flaw: 'only_thought', cut };
    if (!cut && !ENDED.test(reason)) return { flaw: 'interrupted', cut };
    const plan = formOf(this.approach(attempt)) !== 'native';
    const expected = {
      question: { ...this.question, tools: attempt.format ? [] : this.callable },
      source,
      mayCall: attempt.mayCall,
      plan,
      cut,
    };
    const read = readAnswer(completion, text, expected);
    if (typeof read === 'string') return { flaw: read, cut };
    return cut && read.calls.length === 0 ? { ...read, cutShort: describeFailure('out_of_tokens') } : read;
  }

  private lessonOf(error: RequestError, fault: Fault, request: ChatRequest): Traits | null {
    // A second unfinished stream means that this server never marks the end of one.
    if (error.kind === 'unfinished' && request.stream && ++this.unfinishedStreams > 1) return { noStreaming: true };
    const lesson =
      error.kind === 'refused' && !TEACHES_NOTHING.has(fault) ? adapt(error.text, request, this.traits) : null;
    // A proxy may pass on the advice to use the Responses API, and not serve it. A key may lack the right to it.
    return lesson ?? (this.unproven?.api === 'responses' && NOT_SERVED.has(fault) ? { api: 'chat' } : null);
  }

  private isCut({ finishReason, usage }: Completion): boolean {
    const limit = tokenLimit(this.connection.settings, this.traits);
    return OUT_OF_TOKENS.test(finishReason ?? '') || usage?.completionTokens === limit;
  }

  private needsRoomToThink(completion: Completion): boolean {
    const hasMore = this.traits.thinksLong === undefined && this.connection.settings.thinkingTokens > 0;
    return hasMore && this.isCut(completion) && thinkingIn(completion) !== 'little';
  }

  private learn(lesson: Traits): boolean {
    if (++this.adaptations > MAX_ADAPTATIONS) return false;
    this.traits = { ...this.traits, ...lesson };
    this.unproven = { ...this.unproven, ...lesson };
    return true;
  }

  /** False when nothing is left to cut: the same request is never sent again. */
  private shrink(refused: ChatRequest, attempt: Attempt): boolean {
    while (this.overflows < MAX_OVERFLOWS) {
      this.overflows++;
      if (promptSize(this.build(attempt)) < promptSize(refused)) return true;
    }
    return false;
  }

  private count(request: ChatRequest, { usage, content, calls }: Completion): void {
    const promptChars = promptSize(request);
    const answerChars = calls.reduce((chars, call) => chars + call.arguments.length, content.length);
    // Daily quotas must hold for a provider that reports no usage too.
    const estimate = (chars: number): number => (answerChars > 0 ? Math.ceil(chars / USUAL_CHARS_PER_TOKEN) : 0);
    const spent = {
      promptTokens: usage?.promptTokens ?? estimate(promptChars),
      completionTokens: usage?.completionTokens ?? estimate(answerChars),
      cachedTokens: usage?.cachedTokens,
    };
    this.usage.promptTokens += spent.promptTokens;
    this.usage.completionTokens += spent.completionTokens;
    if (spent.cachedTokens) this.usage.cachedTokens = (this.usage.cachedTokens ?? 0) + spent.cachedTokens;
    this.listener.onUsage?.(spent);

    const promptTokens = usage?.promptTokens ?? 0;
    if (promptTokens >= SMALLEST_CONTEXT_TOKENS && promptChars > promptTokens * IMPOSSIBLE_CHARS_PER_TOKEN) {
      this.warn(
        { promptTokens, promptChars },
        "The provider seems to have truncated the prompt. Raise the model's context size",
      );
    }
  }
}
