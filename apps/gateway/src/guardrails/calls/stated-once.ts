import { isDeepStrictEqual } from 'node:util';
import { amountsOf, argsWithDay, changesWhatExists, type PastCall, readingFor } from '../evidence.js';
import { adviseOrAsk, ALLOW, type Finding, type Guardrail, OR_SEND_AGAIN } from '../guardrail.js';

const EACH = /各|每|都|\b(?:each|both|apiece|twice)\b/;

const DONE_ONCE: Finding = {
  code: 'repeat',
  reason: ['这条消息已经做过一次同样的操作。', 'The same has already been done once for this message.'],
};
const ADVICE = `Not run: an earlier call for this message already did this, and the message speaks of only one. ${OR_SEND_AGAIN}`;

/** With `noRepeats`, catches a write that comes again with more fields, where the message states its amount once. */
export const statedOnce: Guardrail = (call, evidence) => {
  const [amount] = amountsOf(call);
  if (!call.tool.guide?.noRepeats || amount === undefined || changesWhatExists(call)) return ALLOW;
  const { today } = evidence.context;
  const args = argsWithDay(call, today);
  const isExtendedByCall = (made: PastCall): boolean =>
    made.name === call.name &&
    made.result.success &&
    Object.entries(argsWithDay(made, today)).every(([field, value]) => isDeepStrictEqual(args[field], value));
  if (!evidence.earlier.some(isExtendedByCall)) return ALLOW;

  const { clauses, text } = readingFor(call.tool, evidence);
  const numbers = clauses.flatMap((clause) => clause.numbers);
  const isStatedAgain = numbers.filter(({ value }) => value === amount).length > 1;
  const isOfSeveral = EACH.test(text) || numbers.some(({ role, value }) => role === 'count' && value > 1);
  return isStatedAgain || isOfSeveral ? ALLOW : adviseOrAsk(call, evidence, DONE_ONCE, ADVICE);
};
