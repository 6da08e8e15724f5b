import { amountsIn, type Reading } from '#language';
import { readMessage } from '#ledger/words';
import * as is from '../grammar/vocabulary.js';
import type { Saying } from '../replies/sayings.js';
import { isFromBank, readBankMessages } from '../facts/bank-message.js';
import { clausesOf } from '../facts/cut.js';
import { isPlain } from '../facts/entries.js';
import { readFacts } from '../facts/read-facts.js';
import { isTakenOnTrust, speaksOfMoney } from '../facts/signs-of-money.js';
import type { Fact } from '../facts/fact.js';
import { asDrafts, type PlannedCall, type Step } from '../step.js';
import { AccountNames } from './accounts.js';
import type { Filing } from './category-of.js';
import { splitLabels, type Labels } from './labels.js';
import { readRecurrence } from './recurrence.js';
import { scheduled } from './schedule.js';
import { withAnswers, type Telling } from './telling.js';
import { toCall } from './to-call.js';

const MAX_AMOUNTS = 30;
/** An order that is only worded as a question. */
const POLITE =
  /^(?:(?:can|could|would) you (?:please )?(?:log|record|add|note|put)|(?:能不能|能|可以)?(?:帮我|麻烦你?)记)|[，, ](?:好吗|行吗|可以吗|ok)\??$/;
const POLITE_END = /(?:[，, ]?(?:好|行|可以)?吗|[，, ]ok)[?？]?$/i;

/**
 * The calls that record a message, or the question that must be answered first. The calls are drafts unless the whole
 * message was understood. Null if the message is not about money.
 */
export function record(telling: Telling, filing: Filing): Step | null {
  const { today } = telling;
  const { reading, labels } = splitLabels(readMessage(telling.message, today));
  if (amountsIn(reading).length > MAX_AMOUNTS) return { say: 'tooLong' };
  const refusal = refusalOf(reading);
  if (isFromBank(reading.message)) {
    const facts = readBankMessages(reading, filing.book);
    if (facts.length === 0 || refusal === 'notRecorded') return { say: refusal ?? 'noPayment' };
    return write(facts, refusal !== undefined, telling, filing, labels);
  }

  const repeating = readRecurrence(reading.message, today);
  const rest = readMessage((repeating?.rest ?? reading.message).replace(POLITE_END, ''), today);
  const { facts: read, unread } = readFacts(rest, filing.book);
  if (read.length === 0) {
    // A number that was taken for a count may be the amount: 随了800份子.
    const doubtful = rest.clauses.some(({ numbers }) => numbers.length > 0);
    return !refusal && lacksAmount(rest, filing) ? { say: 'howMuch', doubtful } : null;
  }
  if (refusal) return { say: refusal };

  const facts = read.filter((fact) => !fact.unpaid && !isAhead(fact, today));
  if (facts.length === 0) return { say: read.some(({ unpaid }) => unpaid === 'held') ? 'noPayment' : 'notYet' };
  const isAsked = is.RECORD.test(rest.text);
  const isBare = facts.some(({ title, type, phrase }) => !title && type === 'expense' && !phrase.has(is.PAID));
  if (isBare && read.length === 1 && !isAsked) return { say: 'whatFor' };
  const isOfMoney = isAsked || repeating || labels.category || facts.some((each) => speaksOfMoney(each, filing.book));
  // A model tells a price from a password better than a draft does.
  if (!isOfMoney && filing.beforeModel) return null;
  // As a draft it goes to the model, and is recorded unasked if that reads the same.
  const isForModel = filing.beforeModel && !isAsked && !repeating && facts.some(isTakenOnTrust);
  const isPartRead = unread || facts.length < read.length || (isBare && read.length > 1);
  const step = write(facts, isForModel || isPartRead || !isOfMoney, telling, filing, labels);
  return repeating ? scheduled(step, repeating) : step;
}

function refusalOf({ text }: Reading): Saying | undefined {
  if (is.REFUSED.test(text)) return 'notRecorded';
  if (is.ASKED.test(text) && !POLITE.test(text)) return 'question';
  return is.SUPPOSED.test(text) ? 'notYet' : undefined;
}

function lacksAmount(reading: Reading, { book }: Filing): boolean {
  const clauses = clausesOf(reading, book);
  return (
    clauses.every(isPlain) &&
    clauses.some((clause) => [is.PAID, is.RECORD, /借给|\blent\b/].some((sign) => clause.has(sign)))
  );
}

function isAhead({ time, phrase }: Fact, today: string): boolean {
  const times = time ? [time] : phrase.has(is.PAID) ? [] : (phrase.amounts[0]?.clause.times ?? []);
  return times.some(({ readings: [days] }) => days && days.start > today);
}

function write(read: Fact[], unread: boolean, telling: Telling, filing: Filing, labels: Labels): Step {
  const facts = withAnswers(read, telling);
  const accounts = new AccountNames(filing.book, telling.accounts ?? []);
  const doubtful = unread || facts.some((fact) => fact.doubtful);
  const entries: PlannedCall[] = [];
  for (const fact of facts) {
    const call = toCall(fact, { ...filing, accounts, today: telling.today, labels });
    if (typeof call === 'string') return { say: call, doubtful };
    entries.push(call);
  }
  if (accounts.choices && !telling.isUnattended) return { say: 'whichAccount', choices: accounts.choices, doubtful };
  const calls = [...accounts.additions, ...entries];
  return { calls: doubtful || accounts.choices || facts.some(({ open }) => open) ? asDrafts(calls) : calls };
}
