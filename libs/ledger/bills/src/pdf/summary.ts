import type { DateOrder, Period } from '../bill.js';
import { readMoment } from '../cells/date.js';
import { CLOSING_BALANCE, OPENING_BALANCE } from '../rows/phrases.js';
import type { Sheet, StatedBalances } from '../table/sheet.js';
import { isFigure, type TextLine } from './lines.js';

const DAY = String.raw`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|20\d{6}|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?\.? \p{L}{3,9} \d{4}|\p{L}{3,9} \d\d?, \d{4}`;
const ONE_DAY = new RegExp(String.raw`(?<![\d/.-])(?:${DAY})(?!\d)`, 'gu');
const TWO_DAYS = new RegExp(String.raw`(?<![\d/.])(${DAY}) ?(?:[-–—~至]{1,2}|to|through|bis) ?(${DAY})(?!\d)`, 'gu');
/** Only in a summary, since a row with these words is a purchase of shoes. */
const CARD_BALANCE = /^new balance(?: total)?\W*$|^本期应还(?:金额|款额)/i;
const MAX_NOTES_LENGTH = 20_000;

/** What the text above a statement's first table says of its days. */
export function daysIn(notes: string): Pick<Sheet, 'period' | 'dateOrder' | 'lastMonth'> {
  const text = notes.slice(0, MAX_NOTES_LENGTH).replaceAll('\n', ' ');
  for (const [, from, to] of text.matchAll(TWO_DAYS)) {
    const readings = (['dmy', 'mdy'] as const).flatMap((order) => {
      const [first, last] = [dayIn(from!, order), dayIn(to!, order)];
      return first && last && first <= last ? { order, period: { first, last } } : [];
    });
    // Read the other way round, a month is a day, or most of a year.
    const offAMonth = ({ first, last }: Period): number => Math.abs(Math.log((daysOf(last) - daysOf(first) + 1) / 30));
    const [best, next] = readings.sort((a, b) => offAMonth(a.period) - offAMonth(b.period));
    if (!best) continue;
    const isTelling = !next || offAMonth(next.period) - offAMonth(best.period) > 1;
    const isCertain = isTelling || JSON.stringify(next.period) === JSON.stringify(best.period);
    const lastMonth = best.period.last.slice(0, 7);
    return { period: isCertain ? best.period : undefined, dateOrder: isTelling ? best.order : undefined, lastMonth };
  }
  const [day] = [...text.matchAll(ONE_DAY)].flatMap(([one]) => dayIn(one, 'dmy') ?? dayIn(one, 'mdy') ?? []);
  return { lastMonth: day?.slice(0, 7) };
}

const dayIn = (text: string, order: DateOrder): string | undefined =>
  readMoment(text, { order, timeZone: 'utc' })?.date;
const daysOf = (date: string): number => Date.parse(date) / 86_400_000;

/** The first opening balance and the last closing one, since each page may carry a balance forward. */
export function balancesIn(lines: TextLine[]): StatedBalances {
  const labelled = (isLabel: (text: string) => boolean): string[] =>
    lines.flatMap(({ runs }) => {
      const texts = runs.flatMap(({ text }) =>
        text.split(/(?<=\p{L})[:：]? ?(?=[-+]?[$£€¥]?[\d.,]+[.,]\d\d(?:$| \p{L}))/u),
      );
      const at = texts.findIndex(isLabel);
      const found =
        at < 0 ? -1 : texts.findIndex((text, nth) => nth > at && /[.,]\d\d(?!\d)/.test(text) && isFigure(text));
      if (found < 0) return [];
      return /^(?:CR|DR|[DHS-])$/.test(texts[found + 1] ?? '') ? `${texts[found]} ${texts[found + 1]}` : texts[found]!;
    });
  return {
    opening: labelled((text) => OPENING_BALANCE.test(text))[0],
    closing: labelled((text) => CLOSING_BALANCE.test(text) || CARD_BALANCE.test(text)).at(-1),
  };
}
