import { isDeepStrictEqual } from 'node:util';
import type { Args, ToolEntry, ToolResult } from '#contracts';
import { fold, holdsWord, onlyAsks, questionsIn, declarativesIn, wantsAnother } from '#language';
import { digest } from '#platform';
import type { RunCall } from '../run.js';
import { amountsOf, changesWhatExists, type Evidence } from './evidence.js';

/** After these, trying again would defy the user or risk a second effect, whatever has happened since. */
const FINAL = new Set(['declined', 'approval_expired', 'outcome_unknown']);

/** A call that names no day means the day of its message. */
function withDay(args: Args, tool: ToolEntry | undefined, today: string): Args {
  const day = tool?.grounding.day;
  return day ? { [day]: today, ...args } : args;
}

/**
 * The result for a write that this run has made already, as models do that lose their place. Twins within one round
 * are meant, and a refused write may be tried again once another has changed things.
 */
export function resultOfTwin(call: RunCall, { earlier, tools, context }: Evidence): ToolResult | null {
  const meaning = ({ args }: RunCall): string => digest(withDay(args!, tools.get(call.name), context.today));
  const tried = earlier.filter(({ tool, result }) => tool && !result?.repeated && result?.code !== 'doubted');
  const twins = tried.filter((each) => each.name === call.name && meaning(each) === meaning(call));
  const twin = twins.find(({ result }) => result?.success) ?? twins.at(-1);
  if (!twin?.result) return null;

  const { result } = twin;
  const since = tried.slice(tried.indexOf(twin) + 1);
  const mayWorkNow = since.some((each) => each.tool?.effect === 'write' && each.result?.success);
  if (!result.success && !FINAL.has(result.code) && mayWorkNow) return null;
  const advice = result.success
    ? 'This same call was already done for this message, so it was not done again. If the user really asked for a second one, make its arguments differ, such as by a note that it is the second.'
    : 'This same call was already tried for this message, and was not tried again.';
  return { ...result, repeated: true, advice };
}

const EACH = /各|每|都|\b(?:each|both|apiece|twice)\b/;

/** Whether this is a write that the run has made, with more fields filled in, and the message speaks of only one. */
export function mayRedoEarlierRound(call: RunCall, tool: ToolEntry, { earlier, context, amounts }: Evidence): boolean {
  const filled = ({ args }: RunCall): Args => withDay(args!, tool, context.today);
  const isWithin = (made: RunCall): boolean =>
    Object.entries(filled(made)).every(([field, value]) => isDeepStrictEqual(filled(call)[field], value));
  const [amount] = amountsOf(call.args!, tool);
  if (
    amount === undefined ||
    !earlier.some((made) => made.name === call.name && made.result?.success && isWithin(made))
  )
    return false;

  const { reading } = amounts;
  const numbers = reading.clauses.flatMap((clause) => clause.numbers);
  const isStatedOnce = numbers.filter(({ value }) => value === amount).length <= 1;
  const isOfSeveral = EACH.test(reading.text) || numbers.some(({ role, value }) => role === 'count' && value > 1);
  return isStatedOnce && !isOfSeveral;
}

/** An external call whose outcome is unknown is left to its executor, which puts any repeat to the user. */
const mayTakeEffect = (result: ToolResult, { external }: ToolEntry): boolean =>
  result.success || result.code === 'awaiting_approval' || (result.code === 'outcome_unknown' && !external);

/** Whether an earlier message made this write or still may, and the user may only be talking about it. */
export function mayRedoEarlierMessage(call: RunCall, tool: ToolEntry, evidence: Evidence): boolean {
  const { history, context, amounts, tools } = evidence;
  const args = call.args!;
  // A model words the same call anew each time, so where a tool has an amount, that decides.
  const { amount, day } = tool.grounding;
  const fields = amount && amount in args ? [amount] : Object.keys(args);
  const dayOf = (given: Args, today?: string): unknown => (day ? (given[day] ?? today) : null);
  const daysWritten = history.flatMap((exchange) =>
    exchange.rounds.flatMap(({ assistant, outcomes }) =>
      outcomes.flatMap(({ args: written, result }, at) => {
        const isSame =
          mayTakeEffect(result, tool) &&
          assistant.calls[at]?.name === call.name &&
          fields.every((field) => isDeepStrictEqual(written?.[field], args[field]));
        return isSame ? [dayOf(written!, exchange.context?.today)] : [];
      }),
    ),
  );
  // Making the same change twice does no harm.
  if (daysWritten.length === 0 || changesWhatExists(call, tools)) return false;

  const { reading } = amounts;
  if (wantsAnother(reading)) return false;
  const doneWords = (tool.guide?.done ?? []).map(fold);
  const asksIfDone =
    onlyAsks(reading) || questionsIn(reading).some(({ text }) => doneWords.some((word) => holdsWord(text, word)));
  if (!daysWritten.includes(dayOf(args, context.today))) return asksIfDone && reading.times.length === 0;
  const told = declarativesIn(reading).flatMap(({ numbers }) => numbers.map(({ value }) => value));
  const isUntold = amountsOf(args, tool).length > 0 && told.length === 0;
  return asksIfDone || isUntold;
}
