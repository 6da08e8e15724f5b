import type { ItemFilter, SummaryResult } from '#ledger/api';
import { addDays, addMonths, dateOf, lastDayOf } from '../words/calendar';

// A period is `YYYY-MM`, `YYYY` or `all`. Its steps are a month's days, or else months.

type Range = Pick<ItemFilter, 'startDate' | 'endDate'>;

export type Span = 'month' | 'year' | 'all';

export const isPeriod = (text = ''): boolean => /^(all|(19|2\d)\d\d(-(0[1-9]|1[0-2]))?)$/.test(text);

export const spanOf = (period: string): Span => (period === 'all' ? 'all' : period.length === 4 ? 'year' : 'month');

export function rangeOf(period: string): Range {
  if (period === 'all') return {};
  const [first, last] = spanOf(period) === 'year' ? [`${period}-01`, `${period}-12`] : [period, period];
  return { startDate: `${first}-01`, endDate: lastDayOf(last) };
}

/** A step is a day or a month. */
export const rangeOfStep = (step: string): Range =>
  step.length > 7 ? { startDate: step, endDate: step } : rangeOf(step);

export const shifted = (period: string, by: number): string =>
  spanOf(period) === 'year' ? String(Number(period) + by) : addMonths(period, by);

/** The period of another span that lies nearest: around this one, or the latest part of it. */
export function withSpan(period: string, span: Span, today: string): string {
  const year = (period === 'all' ? today : period).slice(0, 4);
  if (span !== 'month') return span === 'all' ? 'all' : year;
  return today.startsWith(year) ? today.slice(0, 7) : `${year}-12`;
}

/** The period before. Of one that is still running, only as many days count, or every month would begin as a saving. */
export function comparedWith(period: string, today: string): Range {
  if (period === 'all') return {};
  const earlier = shifted(period, -1);
  const { startDate, endDate } = rangeOf(earlier);
  if (!today.startsWith(period)) return { startDate, endDate };
  const sameDay = earlier + today.slice(period.length);
  const lastDay = lastDayOf(sameDay.slice(0, 7));
  return { startDate, endDate: sameDay < lastDay ? sameDay : lastDay };
}

/** Every step of the period, empty ones too. All time runs from the first step with entries to the last. */
export function stepsOf(period: string, withEntries: string[]): string[] {
  const span = spanOf(period);
  if (span === 'month') {
    return Array.from({ length: dateOf(lastDayOf(period)).getUTCDate() }, (_, n) => addDays(`${period}-01`, n));
  }
  const [first, last] = span === 'year' ? [`${period}-01`, `${period}-12`] : [withEntries[0], withEntries.at(-1)];
  if (!first || !last) return [];
  const monthsIn = (month: string): number => Number(month.slice(0, 4)) * 12 + Number(month.slice(5));
  return Array.from({ length: monthsIn(last) - monthsIn(first) + 1 }, (_, n) => addMonths(first, n));
}

/** Where a summary begins. All time begins with its first step that has entries. */
export const firstDayOf = ({ startDate, byPeriod }: SummaryResult): string | undefined =>
  startDate ?? (byPeriod?.[0] && rangeOfStep(byPeriod[0].period).startDate);
