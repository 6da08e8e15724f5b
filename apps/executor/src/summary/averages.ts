import { DateTime } from 'luxon';
import type { AveragePer } from '#ledger/api';
import { daysBetween } from '../wording/period.js';
import { weekdayOf } from './groups.js';

/** Calendar days, both ends included. */
export interface Days {
  startDate: string;
  endDate: string;
}

const lengthOf = ({ startDate, endDate }: Days): number => daysBetween(startDate, endDate) + 1;

/** A part of a week or month counts as that part. It is never below one, since an average is no forecast. */
export function unitsIn(days: Days, per: Exclude<AveragePer, 'entry'>): number {
  if (per !== 'month') return Math.max(1, lengthOf(days) / (per === 'week' ? 7 : 1));
  const [first, last] = [days.startDate, days.endDate].map((date) => DateTime.fromISO(date, { zone: 'utc' }));
  const months = (last!.year - first!.year) * 12 + last!.month - first!.month;
  return Math.max(1, months + last!.day / last!.daysInMonth! - (first!.day - 1) / first!.daysInMonth!);
}

/** How many of the days are on a weekday, of which Monday is 0. */
export const timesIn = (days: Days, weekday: number): number =>
  Math.ceil((lengthOf(days) - ((weekday - weekdayOf(days.startDate) + 7) % 7)) / 7);

/** To the nearest minor unit, with a half going away from zero. */
export const dividedBy = (amountMinor: number, units: number): number =>
  units > 0 ? Math.sign(amountMinor) * Math.round(Math.abs(amountMinor) / units) + 0 : 0;
