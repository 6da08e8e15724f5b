import type { ToolEntry } from '#contracts';
import { classify, type Fault } from './faults/classify.js';
import { describeFailure } from './faults/failures.js';
import { RequestError } from './faults/request-error.js';
import { type Flaw, readAnswer } from './reading/read-answer.js';
import { withoutReasoning } from './reading/reasoning.js';
import { type Approach, buildRequest, formOf, MAX_OVERFLOWS } from './request/build-request.js';
import { sizeOf } from './request/fit-to-size.js';
import { MORE_TOOLS } from './request/prompts.js';
import { ReplyStream } from './streaming/reply-stream.js';
import { adapt, withoutSchema } from './traits/adapt.js';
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

/** Stops two adaptations from undoing each other for ever. No provider needs this many. */
const MAX_ADAPTATIONS = 10;
/** A refusal of these kinds says nothing of the request's shape. */
const TEACHES_NOTHING = new Set<Fault>(['auth', 'region', 'quota', 'over_tier', 'context', 'rate_limit']);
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

  async attempt(attempt: Attempt): Promise<AssistantMessage | FailedAttempt> {
    for (;;) {
      const request = this.build(attempt);
      const sent = await this.send(request, attempt);
      if (!(sent instanceof RequestError)) {
        const read = this.read(sent, attempt);
        const garbled = 'flaw' in read && read.flaw === 'garbled' && request.stream;
        if (garbled && this.learn({ noStreaming: true })) continue;
        return read;
      }

      const fault = classify(sent);
      if ((fault === 'context' || fault === 'over_tier') && this.shrink(request, attempt)) continue;
      const lesson = TEACHES_NOTHING.has(fault) ? null : this.lessonOf(sent, fault, request);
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

  private approach({ mode, mayCall, note, format }: Attempt): Approach {
    return { mode, mayCall, note, format, traits: this.traits, overflows: this.overflows, shown: this.shown };
  }

  private build(attempt: Attempt): ChatRequest {
    const limits = { isPlan: attempt.mode === 'json_plan', hasOverflowed: this.overflows > 0 };
    this.shown = this.question.chooseTools({ searches: this.searches, ...limits });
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
    const assembler = new CompletionAssembler(toolNames, attempt.quiet || !request.stream ? () => {} : onContent);
    const began = performance.now();
    let outcome = 'aborted';
    let refusal: string | undefined;
    try {
      await this.connection.provider.send(request, assembler, this.signal, this.deadline);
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
      this.listener.onRequest?.({ body: request, answer: assembler.completion, outcome, error: refusal, ms });
    }
  }

  private read(completion: Completion, attempt: Attempt): AssistantMessage | FailedAttempt {
    const { settings, memory, source } = this.connection;
    const { text, startedInReasoning } = withoutReasoning(completion.content);
    if (startedInReasoning && !this.traits.startsInReasoning) this.learn({ startsInReasoning: true });
    if (this.unproven) {
      memory.remember(source, this.unproven);
      this.warn({ learned: this.unproven }, 'Requests to this model are adapted to what it accepts');
      this.unproven = null;
    }

    const reason = completion.finishReason ?? 'stop';
    const cut = OUT_OF_TOKENS.test(reason) || completion.usage?.completionTokens === settings.maxTokens;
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
    if (error.kind !== 'refused') return null;
    // Many servers refuse a schema without naming it. The guess is remembered only if it works.
    const guess = fault === 'rejected' && request.response_format ? withoutSchema(this.traits) : null;
    return adapt(error.text, request, this.traits) ?? guess;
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
