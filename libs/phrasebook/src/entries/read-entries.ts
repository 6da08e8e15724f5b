import type { Args } from '#contracts';
import { CURRENCY_TALK, dayNamed, fold, mayBeMoney, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Saying } from '../replies/sayings.js';
import type { Step } from '../step.js';
import { doubtAbout } from './doubts.js';
import { typeOf, type EntryType } from './entry-type.js';
import { ASKS_TO_RECORD, HAS_PAID, tellsOfPayment } from './evidence.js';
import { splitLabels } from './labels.js';
import { cutIntoPieces } from './pieces.js';
import { settle, type Payment } from './settle.js';
import { titleOf } from './title.js';

const MAX_ENTRIES = 30;

/** What the user has said in answer to a question about the message. */
interface Told {
  confirmed?: boolean;
  type?: EntryType;
}

/** The calls that record a message's entries, or why not. Null if it tells of no entry. All are recorded, or none. */
export function readEntries(whole: Reading, chinese: boolean, told: Told = {}): Step | null {
  const { reading, labels } = splitLabels(whole);
  const pieces = cutIntoPieces(reading);
  const doubt = doubtAbout(reading);
  if (pieces.length === 0)
    return !doubt && (HAS_PAID.test(reading.text) || ASKS_TO_RECORD.test(reading.text)) ? { say: 'howMuch' } : null;
  if (doubt && !told.confirmed) return { say: doubt };
  if (pieces.length > MAX_ENTRIES) return { say: 'tooLong' };
  const payments = settle(reading, pieces);
  if (!payments?.length) return { say: 'whichAmount' };

  const entries: Args[] = [];
  for (const payment of payments) {
    const entry = toEntry(reading, payment, {
      ...told,
      chinese,
      alone: payments.length === 1,
      previous: entries.at(-1),
    });
    if (typeof entry === 'string') return { say: entry };
    entries.push(entry);
  }
  return { calls: entries.map((args) => ({ name: 'create_item', args: { ...args, ...labels } })) };
}

interface Setting extends Told {
  chinese: boolean;
  /** The message holds no other entry. */
  alone: boolean;
  previous?: Args;
}

function toEntry(
  reading: Reading,
  { value, pieces }: Payment,
  { chinese, alone, previous, ...told }: Setting,
): Args | Saying {
  const [first] = pieces;
  const currencies = new Set(pieces.flatMap(({ amount }) => amount.currency ?? []));
  if (!(value > 0) || currencies.size > 1) return 'whichAmount';
  const time = pieces.findLast((piece) => piece.time)?.time;
  const date = dayNamed(time);
  const words = pieces.map(({ lead, tail }) => `${lead.replaceAll('□', '_')}□${tail.replaceAll('□', '_')}`).join('');
  if (currencies.size === 0 && CURRENCY_TALK.test(words)) return 'whichCurrency';
  const type = typeOf(words) ?? told.type;
  // Pay "for this month" is entered on the day that it is told of.
  const [days] = time?.readings ?? [];
  const isCurrentPay =
    type === 'income' &&
    days?.start === `${reading.today.slice(0, 7)}-01` &&
    days.end.startsWith(reading.today.slice(0, 7));
  if ((time && !date && !isCurrentPay) || first.clause.times.length > first.clause.numbers.length + 1)
    return 'whichDay';
  const when = { ...(date && { date }), ...(currencies.size > 0 && { currency: [...currencies][0] }) };

  const title = titleOf(reading, pieces);
  if (!type) return 'whichWay';
  // "昨天午饭35，今天40" names the thing once.
  if (!title && previous && date && first.clause.times.length > 0) return { ...previous, amount: value, ...when };

  const known = findCategory(fold(title), chinese)?.name;
  const asked = ASKS_TO_RECORD.test(reading.text);
  if (!title && !((alone || type === 'income') && (asked || HAS_PAID.test(words))))
    return alone ? 'whatFor' : 'whichAmount';
  const evidence = {
    words,
    asked,
    title: fold(title),
    knownThing: known !== undefined || type !== 'expense',
    marked: pieces.some(({ amount }) => amount.role === 'money'),
    crowded: pieces.length === 1 && first.clause.numbers.filter(mayBeMoney).length > 1,
  };
  if (!told.confirmed && !tellsOfPayment(evidence)) return 'unsure';

  const fallback = type === 'transfer' ? ['转账', 'Transfers'] : ['其他', 'Other'];
  const category = (type === 'transfer' ? undefined : known) ?? fallback[chinese ? 0 : 1];
  return { category, amount: value, title: title || category, ...(type !== 'expense' && { type }), ...when };
}
