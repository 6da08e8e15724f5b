import { phraseOf, type Reading } from '../read-message.js';
import { fold } from '../text/fold.js';
import type { TimeMention } from '../times/find-times.js';
import { dayOf } from '../times/when.js';
import type { CallToGround } from '../types.js';
import { isAside } from './asides.js';
import { holds, isDay, isMissing, type Change } from './changes.js';
import { datingTimes, dayNamed, type DatedAmount } from './date-amounts.js';

type Candidate = Pick<DatedAmount, 'time' | 'clear'>;

function amountOf({ args, fields }: CallToGround): number {
  const value = fields.amount ? args[fields.amount] : undefined;
  return typeof value === 'number' || typeof value === 'string' ? Math.abs(Number(value)) : NaN;
}

/** The changes to the calls that record something on a day. `calls` and `earlier` hold only such calls. */
export function groundDays(
  reading: Reading,
  dated: DatedAmount[],
  calls: CallToGround[],
  earlier: CallToGround[],
): Map<CallToGround, Change> {
  const all = [...earlier, ...calls];
  const called = new Set(all.map(amountOf));
  const unclaimed = dated.filter(({ amount }) => !called.has(amount.value));
  const taken = new Set(dated.map(({ time }) => time));
  const spare = datingTimes(reading, reading.times).filter((time) => !taken.has(time) && dayNamed(time));
  const changes = new Map<CallToGround, Change>();

  for (const call of calls) {
    const value = amountOf(call);
    const same = (other: CallToGround): boolean => other === call || amountOf(other) === value;
    const mentions = dated.filter(({ amount }) => amount.value === value);
    const sameAmount = { inRound: calls.filter(same).length, position: all.filter(same).indexOf(call) };
    const candidate =
      mentions.length > 0
        ? amongMentions(reading, call, mentions, sameAmount)
        : forWorkedOutAmount(reading, unclaimed.length > 0 ? unclaimed : dated);
    const day = dayNamed(candidate?.time);
    if (!candidate?.time || !day || !call.fields.day) continue;

    const given = call.args[call.fields.day];
    if (
      isMissing(given) ||
      !isDay(given) ||
      !isPlausible(given, candidate, [...mentions.map(({ time }) => time), ...spare], reading)
    ) {
      changes.set(call, { values: { [call.fields.day]: day }, phrase: phraseOf(reading, candidate.time) });
    }
  }
  return changes;
}

/** Matches a call to a mention of its amount: the one near the call's text arguments, or else the next unused one. */
function amongMentions(
  reading: Reading,
  call: CallToGround,
  mentions: DatedAmount[],
  sameAmount: { inRound: number; position: number },
): Candidate | undefined {
  if (sameAmount.inRound > mentions.length) {
    // One amount for several days: 昨天和今天都是35.
    const times = reading.times.filter((time) => !isAside(reading, time));
    if (times.length === sameAmount.inRound) return { time: times[sameAmount.position % times.length], clear: false };
    return times.length === 1 ? { time: mentions[0]?.time, clear: false } : undefined;
  }
  // The model uses the amount more often than the message states it, as for a series.
  if (sameAmount.position >= mentions.length) return { time: mentions.at(-1)?.time, clear: false };
  if (mentions.length === 1) return mentions[0];
  const words = Object.values(call.args).flatMap((value) =>
    typeof value === 'string' && value.length > 1 ? [fold(value)] : [],
  );
  const named = mentions.filter(({ amount, clause }) => {
    const around = reading.text.slice(Math.max(clause.from, amount.from - 40), Math.min(clause.to, amount.to + 40));
    return words.some((word) => around.includes(word));
  });
  return named.length === 1 ? named[0] : mentions[sameAmount.position % mentions.length];
}

/** The model added or multiplied, or took the amount from an earlier message. Its time is known only if the message has just one. */
function forWorkedOutAmount(reading: Reading, sources: DatedAmount[]): Candidate | undefined {
  const times: (TimeMention | undefined)[] =
    sources.length > 0 ? sources.map(({ time }) => time) : datingTimes(reading, reading.times);
  return new Set(times).size === 1 ? { time: times[0], clear: false } : undefined;
}

const NEAR_DAYS = 31;
/** A day further back than this, which nothing in the message names, means that the model has the year wrong. */
const FORGOTTEN_DAYS = 366;

/** Whether a reader of the message could have meant this day. If so, the model's choice stands. */
function isPlausible(day: string, { time, clear }: Candidate, others: Candidate['time'][], reading: Reading): boolean {
  const names = (mention: TimeMention | undefined): boolean =>
    mention
      ? mention.readings.length === 0 || mention.readings.some((days) => holds(days, day))
      : day === reading.today;
  if (names(time) || others.some(names)) return true;
  const daysAway = (other: string): number => Math.abs(dayOf(other).diff(dayOf(reading.today), 'days').days);
  const isNear = daysAway(day) <= NEAR_DAYS;
  // On 14 October, "10月20日" may be next week and not nearly a year ago.
  if (isNear && day === time?.upcoming && daysAway(dayNamed(time) ?? day) > 2 * NEAR_DAYS) return true;
  const isConceivable = day > reading.today || daysAway(day) <= FORGOTTEN_DAYS || reading.times.some(names);
  return (!clear || time?.isOccasion === true) && isConceivable;
}
