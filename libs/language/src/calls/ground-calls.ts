import type { Vocabulary } from '#contracts';
import { type Reading, readingOf } from '../read-message.js';
import { blankOut } from '../text/pattern.js';
import type { CallToGround, GroundedCall } from '../types.js';
import { isAside, restatesDay } from './asides.js';
import { applyChange, type Change } from './changes.js';
import { dateAmounts } from './date-amounts.js';
import { groundDays } from './ground-days.js';
import { groundRanges } from './ground-ranges.js';

interface Round {
  message: string;
  /** `today` is `YYYY-MM-DD` in the user's zone. */
  context: { today: string };
  vocabulary?: Vocabulary;
  calls: CallToGround[];
  /** The run's calls of earlier rounds, as grounded. */
  earlier: CallToGround[];
}

const takesDay = ({ fields }: CallToGround): boolean => Boolean(fields.day);
const takesPeriod = ({ fields }: CallToGround): boolean =>
  !fields.day && Boolean(fields.month ?? (fields.start && fields.end));

/** Fills in and corrects the time fields of one round's calls from the user's message. When unsure, changes nothing. */
export function groundCalls({ message, context, vocabulary, calls, earlier }: Round): GroundedCall[] {
  const reading = readingOf(message, context, vocabulary);
  const dated = dateAmounts(reading);

  // In "ran 5 yesterday, what is my total?" the time belongs to the write, and the question has none.
  const records = [...earlier, ...calls].some(takesDay);
  const taken = new Set(records ? dated.map(({ time }) => time) : []);
  const free = reading.times.filter(
    (time) => !taken.has(time) && !restatesDay(reading, time) && (isCompared(time.from) || !isAside(reading, time)),
  );
  const distinct = [...new Map(free.map((time) => [JSON.stringify(time.readings), time])).values()];

  const changes = new Map([
    ...groundDays(reading, dated, calls.filter(takesDay), earlier.filter(takesDay)),
    ...groundRanges(reading, distinct, calls.filter(takesPeriod), earlier.filter(takesPeriod)),
  ]);
  return calls.map((call) => {
    const change = changes.get(call);
    return applyChange(call, change && !dropsStatedYear(call, change, reading) ? change : undefined);
  });

  /** The second period of "这个月比上个月" is asked about too. */
  function isCompared(at: number): boolean {
    return reading.times.length > 1 && /(?:比|than )$/.test(reading.text.slice(Math.max(0, at - 5), at));
  }
}

/**
 * Whether a change would replace a year that the message holds outside the phrases that were read. A year can be
 * written in more ways than the rules know, so the model's reading of it stands.
 */
function dropsStatedYear({ args, fields }: CallToGround, { values }: Change, { text, times }: Reading): boolean {
  const amount = fields.amount && Number(args[fields.amount]);
  const unread = (blankOut(text, times).match(/(?<!\d\.?)\d+(?![.,]?\d)/g) ?? []).filter(
    (figures) => Number(figures) !== amount,
  );
  const months = Object.values(values).map((to) => to?.slice(5, 7));
  return Object.keys(values).some((field) => {
    const [, year, month] = /^(\d{4})-(\d\d)/.exec(String(args[field])) ?? [];
    if (!year || Object.values(values).some((to) => to?.startsWith(year))) return false;
    // Two figures may be anything, so they count only where the model agrees on the month.
    return unread.includes(year) || (months.includes(month) && unread.includes(year.slice(2)));
  });
}
