import type { InBook } from './common.js';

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
