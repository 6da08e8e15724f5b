import { DateTime } from 'luxon';
import type { Recurrence } from '#ledger/api';
import { LAST_DAY } from '../calls/fields.js';

export interface Occurrence {
  /** From 0. */
  index: number;
  date: string;
}

const dayOf = (date: string): DateTime => DateTime.fromISO(date, { zone: 'utc' });

/** Each is counted from the start and not from the one before, so the 31st returns after a short month. */
function dateOf({ start, every, interval }: Recurrence, index: number): string {
  return dayOf(start)
    .plus({ [every]: index * interval })
    .toISODate()!;
}

/** The occurrences after a day, or all of them, in order. */
export function* occurrences(rule: Recurrence, after?: string): Generator<Occurrence> {
  const { start, every, interval, count = Infinity, until = LAST_DAY } = rule;
  const passed = after ? dayOf(after).diff(dayOf(start), every).as(every) / interval : 0;
  for (let index = Math.max(0, Math.floor(passed) - 1); index < count; index++) {
    const date = dateOf(rule, index);
    if (date > until) return;
    if (!after || date > after) yield { index, date };
  }
}

export const nextOccurrence = (rule: Recurrence, after?: string): Occurrence | undefined =>
  occurrences(rule, after).next().value as Occurrence | undefined;

/** The first instalments take the odd cents, so that all add up to the total. */
export const instalment = (totalMinor: number, count: number, index: number): number =>
  Math.floor(totalMinor / count) + Number(index < totalMinor % count);

/** When a day begins in a zone. */
export const startOfDay = (date: string, zone: string): Date => DateTime.fromISO(date, { zone }).toJSDate();
