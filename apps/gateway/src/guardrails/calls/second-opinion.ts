import type { Args } from '#contracts';
import { fold } from '#language';
import type { Answer, ProposedCall, Question } from '../../model/index.js';
import { amountsOf, type Call, checksOf, type Evidence } from '../evidence.js';
import { adviseOrAsk, ALLOW, type Finding, type Guardrail } from '../guardrail.js';

const OTHER_READING: Finding = {
  code: 'other_reading',
  reason: ['这条消息还有另一种读法，请核对。', 'Your message can also be read another way, so please check this.'],
};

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

/** The fields in `checks.compared` must agree with the stand-in's reading of the same message, where there is one. */
export const secondOpinion: Guardrail = (call, evidence) => {
  const other = otherReadingOf(call, evidence);
  if (!other) return ALLOW;
  // The usual offer to send the same call again is left out, because a small model always takes it.
  const advice = `Not run: a second reader of the message has ${JSON.stringify(other)}. If that is right, send the call with those values.`;
  return adviseOrAsk(call, evidence, OTHER_READING, advice);
};

/** The stand-in's values for the compared fields. Null where it agrees, or made no such call. */
function otherReadingOf(call: Call, evidence: Evidence): Args | null {
  const compared = checksOf(call)?.compared;
  if (!compared) return null;
  const valueIn = (args: Args, field: string): unknown => args[field] ?? compared[field];
  // A name that the stand-in would create first does not exist yet, so the model could not have given it.
  const newNames = (evidence.secondOpinion ?? [])
    .flatMap(({ name, args }) => (name === call.name ? [] : Object.values(args ?? {})))
    .filter((value) => typeof value === 'string');
  const readings = counterpartsOf(call, evidence).map((other) => {
    const fields = Object.keys(compared).filter((field) => !newNames.includes(other[field] as string));
    return {
      values: Object.fromEntries(fields.map((field) => [field, valueIn(other, field) ?? undefined])),
      distance: fields.filter((field) => !isAlike(valueIn(call.args, field), valueIn(other, field))).length,
    };
  });
  const [nearest] = readings.sort((a, b) => a.distance - b.distance);
  return nearest?.distance ? nearest.values : null;
}

/** The stand-in's calls with this call's amount, or else those whose amount none of the model's calls has. */
function counterpartsOf(call: Call, { secondOpinion: opinion = [], earlier, round }: Evidence): Args[] {
  const amountOf = (args: Args): number | undefined => amountsOf({ tool: call.tool, args })[0];
  const others = opinion.flatMap(({ name, args }) => (name === call.name && args ? [args] : []));
  const same = others.filter((args) => amountOf(args) === amountOf(call.args));
  if (same.length > 0) return same;
  const made = [...earlier.filter(({ result }) => result.success), ...round].filter(({ name }) => name === call.name);
  return others.filter((args) => !made.some((each) => amountOf(each.args) === amountOf(args)));
}

/** A model may give a name as the user shortened it. */
function isAlike(given: unknown, other: unknown): boolean {
  if (typeof given !== 'string' || typeof other !== 'string') return given === other;
  return fold(given).includes(fold(other)) || fold(other).includes(fold(given));
}
