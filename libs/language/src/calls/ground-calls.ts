import type { Vocabulary } from '#contracts';
import { readingOf } from '../read-message.js';
import type { CallToGround, GroundedCall } from '../types.js';
import { isAside, restatesDay } from './asides.js';
import { applyChange } from './changes.js';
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
  return calls.map((call) => applyChange(call, changes.get(call)));

  /** The second period of "这个月比上个月" is asked about too. */
  function isCompared(at: number): boolean {
    return reading.times.length > 1 && /(?:比|than )$/.test(reading.text.slice(Math.max(0, at - 5), at));
  }
}
