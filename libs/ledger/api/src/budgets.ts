import type { InBook, Money } from './common.js';

/** A budget in one month, or in that month's year. `category` is null for the overall one. */
export interface Budget {
  category: string | null;
  currency: string;
  month: string;
  /** Absent for a monthly one. */
  every?: 'year';
  amount: number;
  /** Where it carries over: what earlier months or years left, or below zero overspent. It adds to `amount`. */
  carried?: number;
  spent: number;
  remaining: number;
  percent: number;
  state: 'ok' | 'near' | 'over';
  /** Spending in other currencies that `spent` and `carried` leave out, for want of a rate. */
  unconverted?: Money[];
}

export interface SetBudgetArgs extends InBook {
  amount: number;
  category?: string;
  currency?: string;
  /** By default `month`, unless there is only a yearly budget for the same thing. */
  every?: 'month' | 'year';
  /** Whether what is left or overspent passes on. Left out, that stays as it is. */
  carryOver?: boolean;
  /** From when it holds. By default this month. */
  month?: string;
}

export interface GetBudgetsArgs extends InBook {
  month?: string;
}
