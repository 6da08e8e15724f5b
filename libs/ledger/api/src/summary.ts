import type { Money, Period, Result } from './common.js';
import type { ItemFilter, ItemType } from './items.js';
import type { InReview } from './reviews.js';

/** `owner` is whose account paid, and `member` is who recorded it. */
export type Grouping = 'category' | 'merchant' | 'account' | 'owner' | 'member' | 'tag' | 'weekday';

export type AveragePer = 'day' | 'week' | 'month' | 'entry';

export interface GetSummaryArgs extends ItemFilter {
  /** A calendar year, by month. */
  year?: number;
  groupBy?: 'day' | 'month' | Grouping;
  average?: AveragePer;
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

export interface GroupTotal extends Money {
  name: string;
  count: number;
  /** With `average`. By weekday, one per day is for that weekday. */
  average?: number;
  /** The name is the ledger's own: for what has no such thing, or for the smallest groups together. */
  isOther?: true;
}

export interface Average {
  per: AveragePer;
  /** Unless it is per entry: the days that it is over, and how many of `per` they make. */
  over?: { startDate: string; endDate: string; units: number };
  amounts: Money[];
}

/** `amount` is of the period asked about, and `before` of the one compared with. */
export interface Move extends Money {
  name: string;
  before: number;
  difference: number;
}

/** What was asked for beyond the totals. Each `amount` is spending less refunds, or income where `type` is that. */
export interface Findings {
  byPeriod?: PeriodTotal[];
  /** Largest first, or from Monday to Sunday. */
  byGroup?: GroupTotal[];
  average?: Average;
  /** In a comparison: the groups, or else the categories, that differ most. */
  moved?: Move[];
}

/** All that could be converted, in one currency. */
export interface Converted extends SavedTotal, Findings, Pick<Summary, 'byCategory' | 'byTag'> {
  /** How the totals differ from those of the period compared with. Absent, like `moved`, if either lacks a rate. */
  difference?: Difference['totals'][number];
  /** What has neither an `accountAmount` in that currency nor a rate. It counts in none of the above. */
  unconverted: { currency: string; spent: number; income: number }[];
}

export interface SummaryResult extends Result, Period, Summary, Findings {
  inReview: InReview;
  converted?: Converted;
  comparison?: Period & Summary & { difference: Difference };
}
