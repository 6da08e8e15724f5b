import { DateTime } from 'luxon';
import type { Recurrence } from '#ledger/api';
import { LAST_DAY } from '../calls/fields.js';
import { addDays } from '../wording/period.js';

/** A first and a last day. */
export type DayRange = [string, string];

/** What decides which of a rule's days are still to be recorded. */
export interface Progress {
  /** The days of the occurrences that have been recorded, also under earlier rules. */
  recorded: string[];
  /** Days on which nothing more is recorded, such as those while it was stopped. */
  closed: DayRange[];
}

const dayOf = (date: string): DateTime => DateTime.fromISO(date, { zone: 'utc' });

/** A rule's days from `first` on. Each is counted from the start, so the 31st returns after a short month. */
export function* daysOf({ start, every, interval, until = LAST_DAY }: Recurrence, first = start): Generator<string> {
  const origin = dayOf(start);
  const passed = dayOf(first).diff(origin, every).as(every) / interval;
  for (let index = Math.max(0, Math.floor(passed) - 1); ; index++) {
    const date = origin.plus({ [every]: index * interval }).toISODate()!;
    if (date > until) return;
    if (date >= first) yield date;
  }
}

/** The calendar day, week (from Monday), month or year that a day is in. Each has at most one occurrence. */
export function calendarPeriodOf(date: string, every: Recurrence['every']): string {
  if (every === 'week') return addDays(date, -((new Date(date).getUTCDay() + 6) % 7));
  return date.slice(0, { day: 10, month: 7, year: 4 }[every]);
}

/** The days that are still to be recorded, in order. `count` is of all that are ever recorded, on whichever days. */
export function* pending(rule: Recurrence, { recorded, closed }: Progress, first?: string): Generator<string> {
  const taken = new Set(recorded.map((date) => calendarPeriodOf(date, rule.every)));
  let left = (rule.count ?? Infinity) - recorded.length;
  if (left <= 0) return;
  for (const date of daysOf(rule, first)) {
    if (taken.has(calendarPeriodOf(date, rule.every)) || closed.some(([from, to]) => from <= date && date <= to))
      continue;
    yield date;
    if (--left === 0) return;
  }
}

/** Adds a range, and joins it with those that it overlaps. */
export function withRange(ranges: DayRange[], [from, to]: DayRange): DayRange[] {
  if (from > to) return ranges;
  const overlapping = ranges.filter(([first, last]) => first <= to && last >= from);
  const ends = [from, to, ...overlapping.flat()].sort();
  return [...ranges.filter((range) => !overlapping.includes(range)), [ends[0]!, ends.at(-1)!]];
}

/** The first instalments take the odd cents, so that all add up to the total. */
export const instalment = (totalMinor: number, count: number, index: number): number =>
  Math.floor(totalMinor / count) + Number(index < totalMinor % count);

/** When a day begins in a zone. */
export const startOfDay = (date: string, zone: string): Date => DateTime.fromISO(date, { zone }).toJSDate();
