import type { ItemFilter, ItemType } from '#ledger/api';
import { parseAmount } from '../entries/parse-amount';
import type { Params } from '../shell/route';
import { isPeriod, rangeOf, rangeOfStep, spanOf, stepsOf } from './period';

const ITEM_TYPES: ItemType[] = ['expense', 'income', 'refund', 'transfer'];

/** Those that fold away until they are wanted. `min` and `max` are amounts, as typed. */
export const FURTHER = ['account', 'tag', 'member', 'currency', 'min', 'max'] as const;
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
};

export const NO_NARROWING: Partial<Filters> = Object.fromEntries(NARROWING.map((name) => [name, undefined]));

export const isNarrowed = (filters: Filters): boolean => NARROWING.some((name) => filters[name]);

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
    sort: params.sort === 'largest' ? 'largest' : undefined,
  };
}

/** The table, the totals and an export all select by this, so they cannot disagree. */
export function itemFilterOf({ period, step, search, min = '', max = '', sort, shown, ...same }: Filters): ItemFilter {
  return {
    ...(step ? rangeOfStep(step) : rangeOf(period)),
    ...same,
    search: search?.trim() || undefined,
    minAmount: parseAmount(min) ?? undefined,
    maxAmount: parseAmount(max) ?? undefined,
  };
}
