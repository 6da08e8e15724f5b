import type { Answer, ProposedCall, Question } from './types.js';

/**
 * Whether a toolset's stand-in should read the message too. That is only beside a JSON plan, which small models use, and
 * not where the message has files or instructions that a stand-in cannot read.
 */
export function wantsSecondOpinion(question: Question, answer: Answer): boolean {
  const isCompared = ({ name }: ProposedCall): boolean =>
    question.tools.some((tool) => tool.name === name && tool.guide?.checks?.compared);
  const isPlanned = answer.mode === 'json_plan' && 'assistant' in answer && answer.assistant.calls.some(isCompared);
  return isPlanned && !question.instructions && !question.current.context?.files;
}
