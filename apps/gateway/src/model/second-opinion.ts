import type { Answer, Listener, ProposedCall, Question } from './types.js';

/** The stand-in answers in milliseconds. Where no executor serves it, the run goes on without. */
const WAIT_MS = 3000;

type Ask = (question: Question, listener: Listener) => Promise<Answer>;

/**
 * The calls that the stand-in makes of the same message, which it does only where it reads the message with certainty.
 * It is asked only beside a JSON plan, the mode of small models, and not where the caller gave rules that it cannot read.
 */
export async function secondOpinion(
  askStandIn: Ask,
  question: Question,
  answer: Answer,
  signal: AbortSignal,
): Promise<ProposedCall[] | undefined> {
  const isCompared = ({ name }: ProposedCall): boolean =>
    question.tools.some((tool) => tool.name === name && tool.guide?.checks?.compared);
  const isWanted = answer.mode === 'json_plan' && 'assistant' in answer && answer.assistant.calls.some(isCompared);
  if (!isWanted || question.instructions || question.current.context?.files) return undefined;

  const afresh = { ...question, mode: null, mayCall: true, current: { ...question.current, rounds: [] } };
  const listener = { signal: AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)]), onText() {}, onReset() {} };
  const opinion = await askStandIn(afresh, listener).catch(() => signal.throwIfAborted());
  return opinion && 'assistant' in opinion ? opinion.assistant.calls : undefined;
}
