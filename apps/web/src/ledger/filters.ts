import { ITEM_TYPES, type ItemFilter, type ItemType } from '../api/ledger-tools';
import type { Params } from '../shell/route';
import { isPeriod, rangeOf, rangeOfStep, spanOf, stepsOf } from './period';

/** All that the ledger view shows is in its address, so it survives a reload and can be bookmarked. */
export interface Filters {
  period: string;
  /** One day or month of the period. */
  step?: string;
  category?: string;
  search?: string;
  type?: ItemType;
  sort?: 'largest';
  /** The currency of the charts. */
  currency?: string;
}

export const NO_NARROWING = { step: undefined, category: undefined, search: undefined, type: undefined };

export const isNarrowed = ({ step, category, search, type }: Filters): boolean =>
  Boolean(step || category || search || type);

export function filtersOf(params: Params, today: string): Filters {
  const { step = '', category, search, currency } = params;
  const period = isPeriod(params.period) ? params.period! : today.slice(0, 7);
  const isStep = period === 'all' ? isPeriod(step) && spanOf(step) === 'month' : stepsOf(period, []).includes(step);
  return {
    period,
    step: isStep ? step : undefined,
    category,
    search,
    currency,
    type: ITEM_TYPES.find((type) => type === params.type),
    sort: params.sort === 'largest' ? 'largest' : undefined,
  };
}

export function itemFilterOf({ period, step, category, search, type }: Filters): ItemFilter {
  return { ...(step ? rangeOfStep(step) : rangeOf(period)), category, keyword: search?.trim() || undefined, type };
}
