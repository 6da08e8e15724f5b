import type { Args, Example, Kind, MessageContext, Names, ToolEntry, ToolResult } from '#contracts';

/** With `choose`, the model first picks one tool in a word, and then fills in its arguments. */
export type Mode = 'native' | 'json_plan' | 'choose';

/** OpenAI's Chat Completions API, or its Responses API. */
export type Api = 'chat' | 'responses';

export interface Usage {
  promptTokens: number;
  completionTokens: number;
  /** Those of `promptTokens` that the provider read from its cache, where it says so. */
  cachedTokens?: number;
}

/** A call as the model meant it, whatever it looked like on the wire. */
export interface ProposedCall {
  /** The call's id in later requests: the provider's own where it gave a usable one. Unique within its assistant message. */
  wireId: string;
  /** A legal function name, though perhaps of no tool. */
  name: string;
  /** Null when the arguments could not be read; `problem` then tells the model why. */
  args: Args | null;
  problem?: string;
  /** Why a stand-in is unsure of it. A model never sets this. */
  doubt?: string;
}

/** One clean answer of the model. With no calls, `text` is the reply, and is never empty. */
export interface AssistantMessage {
  text: string;
  calls: ProposedCall[];
  /** The provider's own fields as JSON, such as reasoning, which it wants back in later requests. */
  replay?: string;
  /** Why the reply breaks off. */
  cutShort?: ModelFailure;
  /** A toolset's stand-in made these calls, and no model. */
  byStandIn?: boolean;
}

/** What the stand-ins make of a message that the model has answered. */
export interface SecondOpinion {
  /** Only those that they are sure of. */
  calls: ProposedCall[];
  /** A write that declares `standInFirst` runs unasked only if it is among them. */
  mustAgree?: boolean;
}

/** An assistant message with calls, and one result for each. `args` are the ones that ran, after grounding. */
export interface Round {
  assistant: AssistantMessage;
  outcomes: { args: Args | null; effect: 'read' | 'write' | null; result: ToolResult }[];
}

/** One user message and all that followed it. */
export interface Exchange {
  message: string;
  /** Null for history that a client sent. */
  context: MessageContext | null;
  rounds: Round[];
  /** The reply or, for a failed or cancelled run, the line that says what was and was not done. */
  reply: string | null;
  /** The `replay` of the assistant message that gave the reply. */
  replay?: string;
  /** The `shownTools` of its latest answer. */
  shownTools?: string[];
}

/** What a toolset tells a model. It is shown together with any of its tools. */
export interface Brief {
  tools: string[];
  guidance: string;
  examples: Example[];
  kinds?: Kind[];
}

export interface Question {
  model: string;
  /** The mode that this run is in so far. Once it is `json_plan`, it stays so. */
  mode: Mode | null;
  /** In a stable order. */
  briefs: Brief[];
  /** An agent's, a client's own system messages, and the gateway's word on the user's key. */
  instructions?: string;
  /** Unset where they are only the gateway's. A client's may hold a user's words, so it is named before an agent. */
  instructedBy?: 'client' | 'agent';
  /** Writes are left out of `tools`, since the user's key may only read. */
  withholdsWrites?: boolean;
  format?: ReplyFormat;
  /** Empty for plain chat. */
  tools: ToolEntry[];
  /** False at the round limit: the answer must be the reply. */
  mayCall: boolean;
  /** Oldest first. It is cut to fit here, by whole exchanges. */
  history: Exchange[];
  current: Exchange;
  /** Left out of every message's context block. */
  omitFromContext?: (keyof MessageContext)[];
  /** The user's own names for things. */
  names?: Names;
  /** The current message's, as data URLs. */
  pictures?: string[];
  chooseTools: ToolChooser;
  guard?: ReplyGuard;
}

/** `core` is in every request. `added` is what this conversation has called for, in the order that it did. */
export interface Shown {
  core: ToolEntry[];
  added: ToolEntry[];
}

/** Picks the tools for one request. `searches` are the words of the model's calls to `load_more_tools`. */
export type ToolChooser = (needs: { searches: string[]; isPlan: boolean; hasOverflowed: boolean }) => Shown;

/** The guardrails' part in asking a model. This folder only carries out what they decide. */
export interface ReplyGuard {
  claimCheck(): ClaimCheck | null;
  /** Used only with `replyFromResults`. */
  readyReply(): ReadyReply | null;
  /** Added to a request for a JSON plan. */
  planNote(): string | undefined;
  /** Tells the user of the message's amounts that no write has used. */
  unusedNote(): string | undefined;
}

export interface ClaimCheck {
  /** Text for which this is true is not streamed. */
  isFalse(text: string): boolean;
  judge(reply: string, mayCall: boolean): ReplyVerdict;
}

export type ReplyVerdict =
  | { kind: 'allow' }
  | { kind: 'rewrite'; text: string }
  /** The model is asked once more, with `note`. Unless `accepts` takes that answer, the reply is `otherwise`. */
  | { kind: 'reject'; note: string; mayCall: boolean; accepts(retry: AssistantMessage): boolean; otherwise: string };

export interface ReadyReply {
  text: string;
  /** False where the message may need more calls, so the model first gets the chance to make them. */
  isComplete: boolean;
}

export interface Listener {
  /** Aborted when the run is cancelled or the gateway stops. `ask` then rejects with its reason. */
  signal: AbortSignal;
  /** Reply text as it is written: never reasoning, call markup or a plan. */
  onText(text: string): void;
  /** The text so far is withdrawn. */
  onReset(): void;
  /** What one request cost, also one that was aborted midway. */
  onUsage?(usage: Usage): void;
  onRequest?(request: SentRequest): void;
}

/** One HTTP request to the provider, with as much of an answer as came. */
export interface SentRequest {
  body: object;
  answer: object;
  /** `ok`, `aborted`, or the kind of fault. */
  outcome: string;
  error?: string;
  ms: number;
}

/** OpenAI's `response_format`, where it asks for JSON. */
export type ReplyFormat =
  { type: 'json_object' } | { type: 'json_schema'; json_schema: { name: string; schema?: Args } };

export interface ModelFailure {
  /** Stable, such as `model_auth` or `model_unavailable`. */
  code: string;
  message: string;
}

export type Answer = ({ assistant: AssistantMessage } | { error: ModelFailure }) & {
  mode: Mode;
  /** Of every request that the answer took, failed ones included. */
  usage: Usage;
  /** Where tools are narrowed, those that the conversation has been shown beside the core, in order. */
  shownTools?: string[];
  secondOpinion?: SecondOpinion;
  /** The model would not take the message's pictures, and answered without them. */
  picturesLeftOut?: boolean;
};

export interface ModelSettings {
  baseUrl?: string;
  apiKey?: string;
  api: 'auto' | Api;
  /** The provider's own fields, added to every request. None of them is in `RESERVED_FIELDS`. */
  extraBody?: Args;
  toolCalling: 'auto' | Mode;
  temperature: number;
  maxTokens: number;
  /** Added to `maxTokens` for a model that has spent them on thinking. */
  thinkingTokens: number;
  alwaysSummarize: boolean;
  /** Where the results answer the whole message, they are the reply, and the model is not asked again. */
  replyFromResults?: boolean;
  /** On a CPU, reading the prompt can take minutes. Silence then counts only once the answer has begun. */
  readsSlowly?: boolean;
  /** The longest silence within one request, and the longest that one `ask` may take. */
  idleTimeoutMs: number;
  timeoutMs: number;
  /** How much history a request may carry. */
  historyChars: number;
}

/** Where what a model accepts is remembered, for every gateway. */
export interface TraitStore {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, ttlSeconds: number): Promise<void>;
}

export interface ModelObserver {
  /** Neither argument holds a key or a user's text. */
  warn(fields: object, message: string): void;
  /** One HTTP request. `outcome` is `ok`, `aborted`, or the kind of fault: a small fixed set. */
  request(model: string, outcome: string, seconds: number): void;
}
