import { isDeepStrictEqual } from 'node:util';
import { failure } from '#contracts';
import { declarativesIn, fold, holdsWord, onlyAsks, questionsIn, wantsAnother } from '#language';
import {
  amountsOf,
  type Call,
  callsIn,
  changesWhatExists,
  checksOf,
  type Evidence,
  type PastCall,
  readingFor,
} from '../evidence.js';
import { adviseOrAsk, ALLOW, type Finding, type Guardrail, reject } from '../guardrail.js';

const ASKED_BEFORE: Finding = {
  code: 'repeat',
  reason: ['之前的消息已经提交过一次同样的操作。', 'An earlier message has already asked for the same.'],
};
const ADVICE =
  'Not run: an earlier message already made this call, and the user may only be talking about it. Answer from the earlier result.';

/** With `noRepeats`, catches an earlier message's write where the user only talks about it: "Did that go in?" */
export const earlierMessage: Guardrail = (call, evidence) => {
  if (call.tool.effect !== 'write' || !call.tool.guide?.noRepeats) return ALLOW;
  // Making the same change twice does no harm.
  if (changesWhatExists(call) || !isOnlyTalkedAbout(call, evidence)) return ALLOW;
  return checksOf(call) ? adviseOrAsk(call, evidence, ASKED_BEFORE, ADVICE) : reject(failure('doubted', ADVICE));
};

function isOnlyTalkedAbout(call: Call, evidence: Evidence): boolean {
  const days = daysWritten(call, evidence);
  if (days.length === 0) return false;
  const reading = readingFor(call.tool, evidence);
  if (wantsAnother(reading)) return false;

  const doneWords = (call.tool.guide?.done ?? []).map(fold);
  const asksIfDone =
    onlyAsks(reading) || questionsIn(reading).some(({ text }) => doneWords.some((word) => holdsWord(text, word)));
  if (!days.includes(dayOf(call, evidence.context.today))) return asksIfDone && reading.times.length === 0;
  const statesNoNumber = declarativesIn(reading).every(({ numbers }) => numbers.length === 0);
  return asksIfDone || (amountsOf(call).length > 0 && statesNoNumber);
}

/** The days for which earlier messages made this write. Each is null for a tool that takes no day. */
function daysWritten(call: Call, { history, tools }: Evidence): unknown[] {
  // A model words the same call anew each time, so where the tool has an amount, only that is compared.
  const { amount } = call.tool.grounding;
  const fields = amount && amount in call.args ? [amount] : Object.keys(call.args);
  const isSame = ({ name, args }: PastCall): boolean =>
    name === call.name && fields.every((field) => isDeepStrictEqual(args[field], call.args[field]));
  return history.flatMap((exchange) =>
    callsIn(exchange, tools)
      .filter((past) => isSame(past) && mayTakeEffect(past))
      .map((past) => dayOf(past, exchange.context?.today)),
  );
}

const dayOf = ({ tool, args }: Call | PastCall, today?: string): unknown =>
  tool?.grounding.day ? (args[tool.grounding.day] ?? today) : null;

/** An external call with an unknown outcome is left to its executor, which asks the user about any repeat. */
const mayTakeEffect = ({ result, tool }: PastCall): boolean =>
  result.success ||
  (result.code === 'awaiting_approval' && !result.joined) ||
  (result.code === 'outcome_unknown' && !tool?.external);
