import { isDeepStrictEqual } from 'node:util';
import type { Args, ToolEntry } from '#contracts';
import { fold } from '#language';
import type { Answer, Exchange, Question } from '../../model/index.js';
import { amountsOf, argsWithDay, type Call, checksOf, type Evidence, isSameCall } from '../evidence.js';
import { adviseOrAsk, ALLOW, ask, type Finding, type Guardrail } from '../guardrail.js';

const OTHER_READING: Finding = {
  code: 'other_reading',
  reason: ['这条消息还有另一种读法，请核对。', 'Your message can also be read another way, so please check this.'],
};

const UNCONFIRMED: Finding = {
  code: 'unsure',
  reason: ['这是模型的理解，可能有误，请核对。', 'The model may have misread your message, so please check this.'],
};

/** Whether the stand-ins should read the message too: beside a JSON plan, which small models use, or to agree to a write. */
export function wantsSecondOpinion(question: Question, answer: Answer, mustAgree: boolean): boolean {
  const isCompared = answer.mode !== 'native' && !hasMoreThanText(question.instructions, question.current);
  const wants = ({ effect, guide }: ToolEntry): unknown =>
    (isCompared && guide?.checks?.compared) || (mustAgree && effect === 'write' && guide?.standInFirst);
  const calls = 'assistant' in answer ? answer.assistant.calls : [];
  return calls.some(({ name }) => question.tools.some((tool) => tool.name === name && wants(tool)));
}

/** A stand-in reads neither instructions nor files, so the model may have good reason to differ from it. */
const hasMoreThanText = (instructions: string | undefined, { context }: Exchange): boolean =>
  Boolean(instructions || context?.files);

/** Where the stand-in goes first, a model's write is a draft unless the stand-in is sure of the same one. */
export const unconfirmed: Guardrail = (call, evidence) => {
  const { calls = [], mustAgree } = evidence.secondOpinion ?? {};
  if (!mustAgree || call.tool.effect !== 'write' || !call.tool.guide?.standInFirst) return ALLOW;
  const { compared, agreed = [] } = checksOf(call) ?? {};
  const { today } = evidence.context;
  const agrees = (other: Call): boolean =>
    compared
      ? isDeepStrictEqual(amountsOf(other), amountsOf(call)) &&
        agreed.every((field) => isDeepStrictEqual(argsWithDay(other, today)[field], argsWithDay(call, today)[field])) &&
        isSameKind(call.tool, call.args, other.args)
      : isSameCall(other, call, today);
  const isAgreed = calls.some(({ name, args }) => name === call.name && agrees({ ...call, args: args ?? {} }));
  return isAgreed ? ALLOW : ask(UNCONFIRMED, evidence);
};

/** The fields in `checks.compared` must agree with the stand-in's reading of the same message, where there is one. */
export const secondOpinion: Guardrail = (call, evidence) => {
  const other = !hasMoreThanText(evidence.instructions, evidence.current) && otherReadingOf(call, evidence);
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
  const newNames = (evidence.secondOpinion?.calls ?? [])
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
function counterpartsOf(call: Call, { secondOpinion: opinion, earlier, round }: Evidence): Args[] {
  const amountOf = (args: Args): number | undefined => amountsOf({ tool: call.tool, args })[0];
  const others = (opinion?.calls ?? []).flatMap(({ name, args }) => (name === call.name && args ? [args] : []));
  const same = others.filter((args) => amountOf(args) === amountOf(call.args));
  if (same.length > 0) return same;
  const made = [...earlier.filter(({ result }) => result.success), ...round].filter(({ name }) => name === call.name);
  return others.filter((args) => !made.some((each) => amountOf(each.args) === amountOf(args)));
}

/** Whether two calls of a tool agree in its `checks.compared`, whatever their amounts. */
export function isSameKind(tool: ToolEntry | undefined, one: Args | null, other: Args | null): boolean {
  const { compared = {}, amounts = [] } = tool?.guide?.checks ?? {};
  return Object.entries(compared).every(
    ([field, unset]) => amounts.includes(field) || isAlike(one?.[field] ?? unset, other?.[field] ?? unset),
  );
}

/** A model may give a name as the user shortened it. */
function isAlike(given: unknown, other: unknown): boolean {
  if (typeof given !== 'string' || typeof other !== 'string') return given === other;
  return fold(given).includes(fold(other)) || fold(other).includes(fold(given));
}
