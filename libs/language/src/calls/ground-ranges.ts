import { isDeepStrictEqual } from 'node:util';
import { phraseOf, type Reading } from '../read-message.js';
import type { Days, TimeMention } from '../times/find-times.js';
import { joinTimes } from '../times/join-times.js';
import { dayOf } from '../times/when.js';
import type { CallToGround } from '../types.js';
import { holds, isDay, isMissing, type Change } from './changes.js';

/** With these words, a period other than the named one may be wanted. */
const COMPARING = /比|趋势|平时|往常|以往|平均|变化|\b(?:compar|vs\b|versus|than\b|trend|usual|average|normal)/;

const valueOf = ({ args }: CallToGround, field?: string): unknown => (field ? args[field] : undefined);
const timeOf = (call: CallToGround): unknown[] =>
  [call.fields.month, call.fields.start, call.fields.end].map((field) => valueOf(call, field));
const hasNoTime = (call: CallToGround): boolean => timeOf(call).every(isMissing);

function wholeMonth(month: string): Days {
  return { start: `${month}-01`, end: dayOf(`${month}-01`).endOf('month').toISODate() ?? '' };
}

/** The changes to the calls that read a period. `times` are the phrases that may be theirs. */
export function groundRanges(
  reading: Reading,
  times: TimeMention[],
  calls: CallToGround[],
  earlier: CallToGround[],
): Map<CallToGround, Change> {
  const changes = new Map<CallToGround, Change>();
  const comparing = COMPARING.test(reading.text);
  const change = (call: CallToGround, time: TimeMention | undefined): void => {
    const values = time?.readings[0] && valuesFor(call, time.readings[0]);
    if (time && values) changes.set(call, { values, phrase: phraseOf(reading, time) });
  };
  if (times.some(({ readings }) => readings.length === 0)) return changes;

  for (const name of new Set(calls.map((call) => call.name))) {
    const [own, before] = [calls, earlier].map((list) => list.filter((call) => call.name === name)) as [
      CallToGround[],
      CallToGround[],
    ];
    const answers = (call: CallToGround, time: TimeMention): boolean => liesWithin(call, time, reading.today);
    const open = times.filter((time) => ![...before, ...own].some((call) => answers(call, time)));
    const astray = own.filter((call) => !hasBothForms(call) && !times.some((time) => answers(call, time)));

    if (times.length > 1) {
      if (astray.length === open.length) astray.forEach((call, index) => change(call, open[index]));
      else if (!comparing && before.length === 0 && own.length === 1 && own.every(hasNoTime))
        change(own[0]!, joinTimes(times));
      continue;
    }
    const first = astray.find((call) => !hasNoTime(call));
    for (const call of own) {
      if (!astray.includes(call)) {
        if (lacksOneEnd(call, times[0])) change(call, times[0]);
      } else if (hasNoTime(call)) {
        if (!own.some((other) => other !== call && differsOnlyInTime(call, other))) change(call, times[0]);
      } else if (!comparing && open.length > 0 && first && isDeepStrictEqual(timeOf(call), timeOf(first))) {
        // Once a call reads the named period, one that reads another is there for comparison.
        change(call, times[0]);
      }
    }
  }
  return changes;
}

/** Validation refuses such a call, and tells the model why. */
function hasBothForms(call: CallToGround): boolean {
  const [month, start, end] = timeOf(call);
  return !isMissing(month) && !(isMissing(start) && isMissing(end));
}

function differsOnlyInTime(call: CallToGround, other: CallToGround): boolean {
  const { month, start, end } = call.fields;
  const rest = ({ args }: CallToGround): unknown =>
    Object.fromEntries(Object.entries(args).filter(([field]) => ![month, start, end].includes(field)));
  return !hasNoTime(other) && isDeepStrictEqual(rest(call), rest(other));
}

function liesWithin(call: CallToGround, { readings }: TimeMention, today: string): boolean {
  const [month, start, end] = timeOf(call);
  const asMonth = typeof month === 'string' && isDay(`${month}-01`) ? wholeMonth(month) : undefined;
  if (asMonth && !call.fields.start) return readings.some((days) => holds(asMonth, days.start));
  const ends = (asMonth ? [asMonth.start, asMonth.end] : [start, end]).filter((day) => !isMissing(day));
  if (ends.length === 0 || !ends.every(isDay)) return false;
  // "So far this month" is answered as well by the whole month.
  const reachOf = (days: Days): Days =>
    days.end === today && days.start < today ? { ...days, end: wholeMonth(today.slice(0, 7)).end } : days;
  return readings.some((days) => ends.every((day) => holds(reachOf(days), day)));
}

function lacksOneEnd(call: CallToGround, time: TimeMention | undefined): boolean {
  const [month, start, end] = timeOf(call);
  const days = time?.readings[0];
  if (!days || !isMissing(month)) return false;
  return (start === days.start && isMissing(end)) || (end === days.end && isMissing(start));
}

/** Keeps the form that the model chose, a month or a range, wherever that can hold the period. */
function valuesFor(call: CallToGround, days: Days): Change['values'] | undefined {
  const { month, start, end } = call.fields;
  const firstMonth = days.start.slice(0, 7);
  if (!start || !end) return month && days.end.startsWith(firstMonth) ? { [month]: firstMonth } : undefined;
  if (!month) return { [start]: days.start, [end]: days.end };
  const keepsMonth = !isMissing(call.args[month]) && isDeepStrictEqual(days, wholeMonth(firstMonth));
  return keepsMonth ? { [month]: firstMonth } : { [month]: null, [start]: days.start, [end]: days.end };
}
