import type { AveragePer, Grouping, ItemFilter, ItemType } from '#ledger/api';
import { parseAmount } from '../entries/parse-amount';
import type { Params } from '../shell/route';
import { isPeriod, rangeOf, rangeOfStep, spanOf, stepsOf } from './period';

const ITEM_TYPES: ItemType[] = ['expense', 'income', 'refund', 'transfer'];

export const GROUPINGS: Grouping[] = ['merchant', 'category', 'account', 'owner', 'member', 'tag', 'weekday'];
const AVERAGES: AveragePer[] = ['day', 'week', 'month', 'entry'];

/** Those that fold away until they are wanted. `min` and `max` are amounts and `without` is a list, as typed. */
export const FURTHER = ['account', 'tag', 'member', 'currency', 'min', 'max', 'without'] as const;
const NARROWING = ['step', 'category', 'search', 'type', ...FURTHER] as const;

/** All that the ledger view shows is in its address, so it survives a reload and can be bookmarked. */
export type Filters = { [Name in (typeof NARROWING)[number]]?: string } & {
  period: string;
  /** One day or month of the period. */
  step?: string;
  type?: ItemType;
  sort?: 'largest';
  /** The currency of the totals and charts, or `ALL_IN_ONE`. */
  shown?: string;
  /** The breakdown's groups, and its average. */
  by?: Grouping;
  per?: AveragePer;
};

export const NO_NARROWING: Partial<Filters> = Object.fromEntries(NARROWING.map((name) => [name, undefined]));

export const isNarrowed = (filters: Partial<Filters>): boolean => NARROWING.some((name) => filters[name]);

export function filtersOf(params: Params, today: string): Filters {
  const { step = '', shown } = params;
  const period = isPeriod(params.period) ? params.period! : today.slice(0, 7);
  const isStep = period === 'all' ? isPeriod(step) && spanOf(step) === 'month' : stepsOf(period, []).includes(step);
  return {
    ...Object.fromEntries(NARROWING.map((name) => [name, params[name]])),
    period,
    shown,
    step: isStep ? step : undefined,
    type: ITEM_TYPES.find((type) => type === params.type),
    by: GROUPINGS.find((by) => by === params.by),
    per: AVERAGES.find((per) => per === params.per),
    sort: params.sort === 'largest' ? 'largest' : undefined,
  };
}

/** The table, the totals and an export all select by this, so they cannot disagree. */
export function itemFilterOf(filters: Filters): ItemFilter {
  const { period, step, search, min = '', max = '', without, sort, shown, by, per, ...same } = filters;
  return {
    ...(step ? rangeOfStep(step) : rangeOf(period)),
    ...same,
    search: search?.trim() || undefined,
    exclude: without?.split(/[,，、]/).flatMap((word) => word.trim() || []),
    minAmount: parseAmount(min) ?? undefined,
    maxAmount: parseAmount(max) ?? undefined,
  };
}
