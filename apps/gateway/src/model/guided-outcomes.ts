import type { ToolEntry } from '#contracts';
import type { Round } from './types.js';

export type GuidedOutcome = Round['outcomes'][number] & Pick<ToolEntry, 'guide'>;

/** The outcomes of some rounds in order, each with the guide of the tool that was called. */
export const guidedOutcomes = (rounds: Round[], tools: ToolEntry[]): GuidedOutcome[] =>
  rounds.flatMap(({ assistant, outcomes }) =>
    outcomes.map((outcome, at) => ({
      ...outcome,
      guide: tools.find(({ name }) => name === assistant.calls[at]?.name)?.guide,
    })),
  );
