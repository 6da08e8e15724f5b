import { isSameCall, wasDeclined } from '../evidence.js';
import { ALLOW, ask, type Guardrail } from '../guardrail.js';
import { MADE_BEFORE } from './repeated-write.js';

/** Failures after which the call is known not to have reached its tool. */
const NOT_SENT = new Set(['invalid_arguments', 'doubted', 'changed_since_approval']);

/**
 * Nothing takes an external call back, so the user is asked about each repeat in a run, whatever came between. The
 * executor also asks about a call that resembles one with an unknown outcome, since only it knows those of other runs.
 */
export const repeatedExternal: Guardrail = (call, evidence) => {
  if (!call.tool.external) return ALLOW;
  const { earlier, round, context } = evidence;
  const same = earlier.filter((past) => past.effect && isSameCall(past, call, context.today));
  // The next guardrail hands back a call that was just declined, so that the user is not asked the same question twice.
  const latest = same.findLast(({ result }) => !result.repeated);
  if (latest && wasDeclined(latest)) return ALLOW;
  const wasSent = same.some(({ result }) => result.success || !NOT_SENT.has(result.code));
  const hasTwin = round
    .slice(0, round.indexOf(call))
    .some((other) => !other.result && isSameCall(other, call, context.today));
  return wasSent || hasTwin ? ask(MADE_BEFORE, evidence) : ALLOW;
};
