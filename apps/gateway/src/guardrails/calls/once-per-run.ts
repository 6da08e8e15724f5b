import { isSameCall } from '../evidence.js';
import { ALLOW, type Guardrail, reject } from '../guardrail.js';

/** After these failures, another try would overrule the user or risk a second effect. */
const FINAL = new Set(['declined', 'approval_expired', 'outcome_unknown']);

/**
 * With `noRepeats`, answers a write that an earlier round has made with that call's result. Identical calls within one round all run,
 * and a refused write may be tried again once another write has succeeded.
 */
export const oncePerRun: Guardrail = (call, { earlier, context }) => {
  if (call.tool.effect !== 'write' || !call.tool.guide?.noRepeats) return ALLOW;
  const tried = earlier.filter(({ effect, result }) => effect && !result.repeated && result.code !== 'doubted');
  const same = tried.filter((each) => isSameCall(each, call, context.today));
  const first = same.find(({ result }) => result.success) ?? same.at(-1);
  if (!first) return ALLOW;

  const { result } = first;
  const since = tried.slice(tried.indexOf(first) + 1);
  const mayWorkNow = since.some((each) => each.effect === 'write' && each.result.success);
  if (!result.success && !FINAL.has(result.code) && mayWorkNow) return ALLOW;
  const advice = result.success
    ? 'This same call was already done for this message, so it was not done again. If the user really asked for a second one, make its arguments differ, such as by a note that it is the second.'
    : 'This same call was already tried for this message, and was not tried again.';
  return reject({ ...result, repeated: true, advice });
};
