import type { InBook } from './common.js';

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
}

export interface SetBudgetArgs extends InBook {
  amount: number;
  category?: string;
  currency?: string;
}

export interface GetBudgetsArgs extends InBook {
  month?: string;
}
