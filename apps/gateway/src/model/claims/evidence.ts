import { isDeepStrictEqual } from 'node:util';
import { inLanguage } from '#contracts';
import type { Exchange, ProposedCall, Question, Round, Turn } from '../types.js';
import { claimsWrite, kindOf, mayMeanARepeat, numbersIn } from './wording.js';

const ALREADY_DONE =
  'Not run: an earlier message already did this, and the user only asks about it. Answer from the earlier result.';
/** Failures that a mended call can overcome. After any other, such as a declined approval, the model must not retry. */
const MENDABLE = new Set(['invalid_arguments', 'unknown_tool', 'not_found']);

type Outcome = Round['outcomes'][number];

const outcomesOf = ({ rounds }: Exchange): Outcome[] => rounds.flatMap((round) => round.outcomes);
const isWritten = ({ effect, result }: Outcome): boolean => effect === 'write' && result.success;

/** History that a client sent has no calls, so there its own word is all that we have. */
function wrote(exchange: Exchange): boolean {
  return exchange.context ? outcomesOf(exchange).some(isWritten) : claimsWrite(exchange.reply ?? '');
}

/** Whether anything stands behind a reply that says "done". */
export function supportsClaim({ tools, history, current }: Question): boolean {
  const outcomes = outcomesOf(current);
  if (outcomes.some(isWritten) || tools.every(({ effect }) => effect === 'read')) return true;
  // A read can show earlier writes, but it does not make up for one that failed now.
  if (outcomes.some(({ result }) => result.success) && outcomes.every(({ effect }) => effect !== 'write')) return true;

  const kind = kindOf(current.message);
  if (kind === 'other') return false;
  // "OK" may also accept an offer, which leaves the write still to be made.
  const earlier = (kind === 'thanks' ? history.slice(-1) : history).filter(wrote);
  const facts = earlier.map((each) => `${each.message} ${JSON.stringify(outcomesOf(each).map(({ args }) => args))}`);
  const known = new Set(facts.flatMap(numbersIn));
  return earlier.length > 0 && numbersIn(current.message).every((number) => known.has(number));
}

/** Whether the model may have tools when it is asked again. It may not where a call could repeat or defy something. */
export function mayStillWrite({ current }: Question): boolean {
  const mendable = outcomesOf(current).every(({ result }) => result.success || MENDABLE.has(result.code));
  return mendable && kindOf(current.message) !== 'asks_if_done';
}

/** The reply that takes the place of a claim that nothing supports. */
export function correction({ current }: Question): string {
  const locale = current.context?.locale ?? (/\p{sc=Han}/u.test(current.message) ? 'zh' : 'en');
  const failures = outcomesOf(current).flatMap(({ effect, result }) =>
    effect === 'write' && !result.success ? [result] : [],
  );
  const unknown = failures.find(({ code }) => code === 'outcome_unknown');
  if (unknown) return unknown.message;
  const nothing = inLanguage(locale, '这条消息没有做任何更改。', 'This message changed nothing. ');
  const retry = inLanguage(
    locale,
    '如果需要更改，请换个说法再发一次。',
    'If you meant to change something, please say it another way.',
  );
  return nothing + (failures.at(-1)?.message ?? retry);
}

/** "Did that go in?" must not put it in again, even when the model takes the question for an order. */
export function withoutRedoneWrites(turn: Turn, question: Question): Turn {
  if (question.history.length === 0 || kindOf(question.current.message) !== 'asks_if_done') return turn;
  const refuse = (call: ProposedCall): ProposedCall => ({ ...call, args: null, problem: ALREADY_DONE });
  return { ...turn, calls: turn.calls.map((call) => (wasDone(call, question) ? refuse(call) : call)) };
}

/** Whether being asked again made the model redo an earlier message's write. */
export function isProvokedRepeat(turn: Turn, question: Question): boolean {
  return !mayMeanARepeat(question.current.message) && turn.calls.some((call) => wasDone(call, question));
}

function wasDone({ name, args }: ProposedCall, { tools, history }: Question): boolean {
  if (!args) return false;
  // A model words the same call anew each time, so where a tool has an amount, that decides.
  const amount = tools.find((tool) => tool.name === name)?.grounding.amount;
  const fields = amount && amount in args ? [amount] : Object.keys(args);
  const isSame = (outcome: Outcome): boolean =>
    isWritten(outcome) && fields.every((field) => isDeepStrictEqual(outcome.args?.[field], args[field]));
  const rounds = history.flatMap((exchange) => exchange.rounds);
  return rounds.some(({ turn, outcomes }) =>
    outcomes.some((each, at) => turn.calls[at]?.name === name && isSame(each)),
  );
}
