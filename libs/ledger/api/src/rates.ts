import type { InBook, Page, Result } from './common.js';

/** One unit of `currency` is worth `rate` units of `to`, from `date` on. */
export interface Rate {
  currency: string;
  to: string;
  rate: number;
  date: string;
}

export interface SetRateArgs extends InBook, Omit<Rate, 'date'> {
  date?: string;
}

/** The currencies may be either way round. */
export interface DeleteRateArgs extends InBook, Omit<Rate, 'rate'> {}

export interface ListRatesArgs extends InBook, Partial<Page> {}

export interface RatePage extends Result, Page {
  /** Newest first. The feed's are not among them. */
  rates: Rate[];
  total: number;
}
