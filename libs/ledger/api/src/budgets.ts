import type { InBook, Money } from './common.js';

/** A budget in one month. `category` is null for the overall one. */
export interface Budget {
  category: string | null;
  currency: string;
  month: string;
  amount: number;
  spent: number;
  remaining: number;
  percent: number;
  state: 'ok' | 'near' | 'over';
  /** Spending in other currencies that `spent` leaves out, for want of a rate. */
  unconverted?: Money[];
}

export interface SetBudgetArgs extends InBook {
  amount: number;
  category?: string;
  currency?: string;
  /** From when it holds. By default this month. */
  month?: string;
}

export interface GetBudgetsArgs extends InBook {
  month?: string;
}
