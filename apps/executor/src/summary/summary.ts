import type { Converted, Difference, PeriodTotal, Summary, TagTotal } from '#ledger/api';
import { toMajor } from '#ledger/money';
import type { Categories } from '../core/book/categories.js';
import type { Sum } from '../core/entry/entries.js';
import { groupBy } from '../core/group-by.js';
import type { ConvertedSums } from './convert-sums.js';
import { groupsOf, tagLabels } from './groups.js';
import { categorySums, countOf, inMajorUnits, negated, totalIn, totalsOf, withSaved } from './totals.js';

/** The largest are kept. The `tag` filter sums any other. */
const MAX_TAG_ROWS = 500;

export function summaryOf(sums: Sum[], categories: Categories, firstCurrency: string): Summary {
  return {
    count: countOf(sums),
    totals: totalsOf(sums, firstCurrency).map(withSaved),
    byCategory: categorySums(sums, categories).map(({ category, type, currency, amountMinor, shares }) => ({
      category,
      type,
      currency,
      amount: toMajor(amountMinor, currency),
      count: shares,
    })),
    byTag: tagTotals(sums),
  };
}

function tagTotals(sums: Sum[]): TagTotal[] {
  return groupsOf(sums, ({ tags }) => tagLabels(tags))
    .map(({ name, currency, sums: own }) => ({ tag: name, ...withSaved(totalIn(currency, own)), count: countOf(own) }))
    .sort((a, b) => b.spent - a.spent || a.tag.localeCompare(b.tag) || a.currency.localeCompare(b.currency))
    .slice(0, MAX_TAG_ROWS);
}

/** One row for each day or month and currency that has entries, oldest first. */
export function periodTotals(sums: Sum[]): PeriodTotal[] {
  return [...groupBy(sums, ({ period, currency }) => `${period} ${currency}`)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, own]) => ({
      period: own[0]!.period!,
      ...withSaved(totalIn(own[0]!.currency, own)),
      count: countOf(own),
    }));
}

export function convertedOf(sums: ConvertedSums, categories: Categories, by?: 'day' | 'month'): Converted {
  const { to, converted, unconverted } = sums;
  const { byCategory, byTag } = summaryOf(converted, categories, to);
  const inPeriod = (sum: Sum): Sum => (by === 'month' ? { ...sum, period: sum.period!.slice(0, 7) } : sum);
  return {
    ...withSaved(totalIn(to, converted)),
    byCategory,
    byTag,
    byPeriod: by && periodTotals(converted.map(inPeriod)),
    unconverted: totalsOf(unconverted, to)
      .map(inMajorUnits)
      .map(({ currency, spent, income }) => ({ currency, spent, income })),
  };
}

export function differenceOf(sums: Sum[], compared: Sum[], categories: Categories, firstCurrency: string): Difference {
  const difference = summaryOf([...sums, ...negated(compared)], categories, firstCurrency);
  const totals = difference.totals.map((total) => {
    const [spent, base] = [totalIn(total.currency, sums).spent, totalIn(total.currency, compared).spent];
    return { ...total, spentPercent: base > 0 ? Math.round(((spent - base) / base) * 1000) / 10 : null };
  });
  return { ...difference, totals };
}
