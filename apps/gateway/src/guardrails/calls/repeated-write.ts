import { failure, inLanguage } from '#contracts';
import { type Call, type Evidence, isSameCall, mayHaveRun, type PastCall, wasDeclined } from '../evidence.js';
import { ALLOW, ask, type Finding, type Guardrail, reject, type Verdict } from '../guardrail.js';

export const MADE_BEFORE: Finding = {
  code: 'repeat',
  reason: ['这条消息已经提交过一次同样的操作。', 'The same has already been asked for once in this message.'],
};

/**
 * A model that loses its place makes its last write again. So that write is handed back once, and if the model insists,
 * the user is asked. It runs unasked after another write. So does the retry of a write that certainly failed, since it
 * cannot double an effect.
 */
export const repeatedWrite: Guardrail = (call, evidence) => {
  const { earlier, round, context } = evidence;
  if (call.tool.effect !== 'write' || call.tool.guide?.noRepeats) return ALLOW;
  const isSame = (other: Call | PastCall): boolean => isSameCall(other, call, context.today);
  const at = earlier.findLastIndex((past) => isSame(past) && (mayHaveRun(past) || wasDeclined(past)));
  if (at < 0) return ALLOW;

  const since = earlier.slice(at + 1);
  const goingAhead = round
    .slice(0, round.indexOf(call))
    .filter(({ tool, result }) => tool.effect === 'write' && !result);
  const hasWriteBetween = [...since.filter(mayHaveRun), ...goingAhead].some((other) => !isSame(other));
  if (wasDeclined(earlier[at]!)) return hasWriteBetween ? ask(MADE_BEFORE, evidence) : handBack(DECLINED, evidence);
  if (hasWriteBetween) return ALLOW;
  const wasHandedBack = since.some((past) => isSame(past) && past.result.code === 'repeated');
  return wasHandedBack ? ask(MADE_BEFORE, evidence) : handBack(SEND_AGAIN, evidence);
};

const SEND_AGAIN = 'If it really must be done once more, send it again, and the user will be asked to confirm it.';
const DECLINED = 'It was not approved. Do not send it again.';

function handBack(advice: string, { context }: Evidence): Verdict {
  const message = inLanguage(
    context.locale,
    '与刚才的操作相同，没有再次执行。',
    'Not run: this same call was just made.',
  );
  return reject(failure('repeated', message, { repeated: true, advice }));
}
