import { type Args, isChange, type MessageContext, type ToolEntry, valuesAt } from '#contracts';
import { AmountSupport } from '#language';
import type { Exchange, ProposedCall } from '../../../model/index.js';
import { callsOf, instructionsOf, type Run, type RunCall } from '../run.js';

/** All that a model's call is judged by. */
export interface Evidence {
  context: MessageContext;
  history: Exchange[];
  /** The run's calls of earlier rounds, and those of this one. */
  earlier: RunCall[];
  round: RunCall[];
  tools: Map<string, ToolEntry>;
  amounts: AmountSupport;
  /** The stand-in's calls for the same message, where it was asked and was certain. */
  secondOpinion?: ProposedCall[];
  /** The model has a round left in which to mend a call. */
  mayMend: boolean;
}

export function evidenceOf(
  run: Run,
  round: RunCall[],
  {
    history,
    tools,
    secondOpinion,
    maxRounds,
  }: Pick<Evidence, 'history' | 'tools' | 'secondOpinion'> & { maxRounds: number },
): Evidence {
  const earlier = callsOf(run);
  const outcomes = [...history.flatMap(({ rounds }) => rounds.flatMap((each) => each.outcomes)), ...earlier];
  const sources = {
    message: run.message!,
    context: run.context,
    earlier: history.map(({ message }) => message),
    instructions: instructionsOf(run),
    // A failure may quote the very amount that is in doubt.
    results: outcomes.flatMap(({ result }) => (result?.success ? [result] : [])),
  };
  return {
    context: run.context,
    history,
    earlier,
    round,
    tools,
    amounts: new AmountSupport(sources),
    secondOpinion,
    mayMend: run.rounds.length + 1 < maxRounds,
  };
}

/** The numbers of a call that its tool wants checked. Anything else in those fields is for validation to refuse. */
export const amountsOf = (args: Args, { guide }: ToolEntry): number[] =>
  (guide?.checks?.amounts ?? []).flatMap((path) => valuesAt(args, path)).filter((value) => typeof value === 'number');

export const changesWhatExists = ({ name, args }: RunCall, tools: Evidence['tools']): boolean =>
  isChange(tools.get(name)?.guide?.checks ?? {}, args ?? {});
