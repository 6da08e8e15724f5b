import type { Period, Result } from './common.js';
import type { ItemFilter, ItemType } from './items.js';
import type { InReview } from './reviews.js';

export interface GetSummaryArgs extends ItemFilter {
  /** A calendar year, by month. */
  year?: number;
  groupBy?: 'day' | 'month';
  convertTo?: string;
  compareMonth?: string;
  compareStartDate?: string;
  compareEndDate?: string;
}

/** `spent` is `expense` less `refund`. Transfers count in none. */
export interface Total {
  currency: string;
  expense: number;
  income: number;
  refund: number;
  spent: number;
}

export interface SavedTotal extends Total {
  /** `income` less `spent`. */
  saved: number;
}

export interface CategoryTotal {
  category: string;
  type: ItemType;
  currency: string;
  amount: number;
  count: number;
}

/** An entry with several tags counts under each. */
export interface TagTotal extends SavedTotal {
  tag: string;
  count: number;
}

export interface PeriodTotal extends SavedTotal {
  period: string;
  count: number;
}

export interface Summary {
  count: number;
  totals: SavedTotal[];
  byCategory: CategoryTotal[];
  byTag: TagTotal[];
}

export interface Difference extends Summary {
  /** `spentPercent` is null where nothing was spent in the period compared with. */
  totals: (SavedTotal & { spentPercent: number | null })[];
}

/** All that could be converted, in one currency. */
export interface Converted extends SavedTotal, Pick<Summary, 'byCategory' | 'byTag'> {
  byPeriod?: PeriodTotal[];
  /** What has neither an `accountAmount` in that currency nor a rate. It counts in none of the above. */
  unconverted: { currency: string; spent: number; income: number }[];
}

export interface SummaryResult extends Result, Period, Summary {
  inReview: InReview;
  byPeriod?: PeriodTotal[];
  converted?: Converted;
  comparison?: Period & Summary & { difference: Difference };
}
