import { type Args, type Checks, isChange, type MessageContext, type ToolResult, valuesAt } from '#contracts';
import { type Adjustment, AmountSupport, type Reading, readingOf } from '#language';
import { digest } from '#platform';
import type { CataloguedTool } from '../catalogue/catalogue.js';
import type { Exchange, SecondOpinion } from '../model/index.js';
import type { Doubt } from './guardrail.js';

/** A call that the model has just made, as the guardrails so far have left it. */
export interface Call {
  name: string;
  args: Args;
  tool: CataloguedTool;
  adjustments: Adjustment[];
  /** Why the stand-in that made it is unsure of it. */
  unsure?: string;
  /** Set once a guardrail has rejected it. */
  result?: ToolResult;
  /** Set once a guardrail has decided to ask the user. */
  doubt?: Doubt;
}

/** A call of an earlier round or message. */
export interface PastCall {
  name: string;
  args: Args;
  /** Missing where no such tool is on offer. */
  tool?: CataloguedTool;
  /** Null for a call that could not be read, or named no tool. */
  effect: 'read' | 'write' | null;
  result: ToolResult;
}

/** An earlier message's call that still waits for an approver. */
export interface OpenRequest {
  id: string;
  name: string;
  args: Args;
  approver: string;
  /** The day of its message. */
  today: string;
}

/** A conversation up to the model's latest answer. */
export interface Conversation {
  tools: Map<string, CataloguedTool>;
  history: Exchange[];
  current: Exchange;
}

export interface Circumstances extends Conversation {
  /** What the agent or the client told the model. */
  instructions?: string;
  /** The operator's `GROUNDING` setting. */
  grounding: boolean;
  /** Whether the model can still make another round of calls after this one. */
  hasRoundLeft: boolean;
  secondOpinion?: SecondOpinion;
  openRequests?: OpenRequest[];
}

/** Everything that a guardrail may judge a call by. */
export interface Evidence extends Circumstances {
  message: string;
  context: MessageContext;
  /** This run's calls of earlier rounds. */
  earlier: PastCall[];
  /** All calls of this round, in order, the one being judged included. */
  round: Call[];
  /** Tells where in the conversation a number for this tool comes from. */
  supportFor(tool: CataloguedTool): AmountSupport;
}

export function evidenceOf(circumstances: Circumstances): Omit<Evidence, 'round'> {
  const { current, history, tools, instructions } = circumstances;
  const [message, context] = [current.message, current.context!];
  const supports = new Map<string, AmountSupport>();
  const newSupport = ({ vocabulary }: CataloguedTool): AmountSupport =>
    new AmountSupport({
      ...{ message, context, vocabulary, instructions },
      earlier: history.map((exchange) => exchange.message),
      // Failures are left out, because one may quote the very number that is being checked.
      results: [...history, current]
        .flatMap((exchange) => callsIn(exchange, tools))
        .flatMap(({ result }) => (result.success ? [result] : [])),
    });
  return {
    ...circumstances,
    message,
    context,
    earlier: callsIn(current, tools),
    supportFor(tool) {
      if (!supports.has(tool.toolset)) supports.set(tool.toolset, newSupport(tool));
      return supports.get(tool.toolset)!;
    },
  };
}

export const callsIn = ({ rounds }: Pick<Exchange, 'rounds'>, tools: Conversation['tools']): PastCall[] =>
  rounds.flatMap(({ assistant, outcomes }) =>
    outcomes.map(({ args, effect, result }, at) => {
      const { name } = assistant.calls[at]!;
      return { name, args: args ?? {}, tool: tools.get(name), effect, result };
    }),
  );

/** The user's message, read with the vocabulary of a tool's toolset. */
export const readingFor = ({ vocabulary }: CataloguedTool, { current }: Pick<Conversation, 'current'>): Reading =>
  readingOf(current.message, current.context!, vocabulary);

/** The checks that a write declares. A read is never checked. */
export const checksOf = ({ tool }: Pick<PastCall, 'tool'>): Checks | undefined =>
  tool?.effect === 'write' ? tool.guide?.checks : undefined;

/** The numbers in the fields that the tool wants checked. Other values there are left to validation. */
export const amountsOf = (call: Pick<PastCall, 'tool' | 'args'>): number[] =>
  (checksOf(call)?.amounts ?? [])
    .flatMap((path) => valuesAt(call.args, path))
    .filter((value) => typeof value === 'number');

export const changesWhatExists = (call: Pick<PastCall, 'tool' | 'args'>): boolean =>
  isChange(checksOf(call) ?? {}, call.args);

/** The arguments with the tool's day filled in, since a call that names no day means the day of its message. */
export function argsWithDay({ tool, args }: Pick<PastCall, 'tool' | 'args'>, today: string): Args {
  const day = tool?.grounding.day;
  return day ? { [day]: today, ...args } : args;
}

export const mayHaveRun = ({ effect, result }: PastCall): boolean =>
  effect === 'write' && !result.repeated && (result.success || result.code === 'outcome_unknown');

export const wasDeclined = ({ result }: PastCall): boolean =>
  result.code === 'declined' || result.code === 'approval_expired';

export const isSameCall = (one: Call | PastCall, other: Call | PastCall, today: string): boolean =>
  one.name === other.name && digest(argsWithDay(one, today)) === digest(argsWithDay(other, today));
