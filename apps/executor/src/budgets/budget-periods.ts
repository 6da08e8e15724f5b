import { DateTime } from 'luxon';
import type { BudgetRecord, BudgetScope } from '../core/book/book.js';
import { termsIn } from '../core/book/budget-limits.js';

// A budget's period is a month or a year, and is named by its first month.

/** Twenty years of months. */
const MAX_CARRIED_PERIODS = 240;

/** The period that a month or a day is in. */
export const periodOfBudget = ({ every }: BudgetScope, when: string): string =>
  every ? `${when.slice(0, 4)}-01` : when.slice(0, 7);

const startOf = (period: string): DateTime => DateTime.fromISO(period, { zone: 'utc' });

export const lastDayOf = ({ every }: BudgetScope, period: string): string =>
  startOf(period)
    .endOf(every ?? 'month')
    .toISODate()!;

/** The month's own period, and then each earlier one that carries over into it. */
export function periodsOf(budget: BudgetRecord, month: string): string[] {
  const periods = [periodOfBudget(budget, month)];
  while (termsIn(budget, periods[0]!).carriesOver && periods.length <= MAX_CARRIED_PERIODS) {
    const earlier = startOf(periods.at(-1)!)
      .minus({ [budget.every ?? 'month']: 1 })
      .toFormat('yyyy-MM');
    if (!termsIn(budget, earlier).carriesOver) break;
    periods.push(earlier);
  }
  return periods;
}
