import type { SavedTotal, Total } from '#ledger/api';
import { toMajor } from '#ledger/money';
import type { Categories } from '../core/book/categories.js';
import type { Sum } from '../core/entry/entries.js';
import { groupBy } from '../core/group-by.js';

export const countOf = (sums: Sum[]): number => sums.reduce((count, sum) => count + sum.count, 0);

const amountOf = (sums: Sum[]): number => sums.reduce((amount, sum) => amount + sum.amountMinor, 0);

/** In minor units. */
export function totalIn(currency: string, sums: Sum[]): Total {
  const [expense, income, refund] = ['expense', 'income', 'refund'].map((type) =>
    amountOf(sums.filter((sum) => sum.type === type && sum.currency === currency)),
  ) as [number, number, number];
  return { currency, expense, income, refund, spent: expense - refund };
}

export const byCurrency =
  (first: string) =>
  (a: { currency: string }, b: { currency: string }): number =>
    Number(b.currency === first) - Number(a.currency === first) || a.currency.localeCompare(b.currency);

/** In minor units, one for each currency. */
export function totalsOf(sums: Sum[], firstCurrency: string): Total[] {
  return [...groupBy(sums, ({ currency }) => currency)]
    .map(([currency, own]) => totalIn(currency, own))
    .sort(byCurrency(firstCurrency));
}

export function inMajorUnits({ currency, expense, income, refund, spent }: Total): Total {
  const major = (minor: number): number => toMajor(minor, currency);
  return { currency, expense: major(expense), income: major(income), refund: major(refund), spent: major(spent) };
}

/** From minor units. */
export const withSaved = (total: Total): SavedTotal => ({
  ...inMajorUnits(total),
  saved: toMajor(total.income - total.spent, total.currency),
});

/** One sum for each category, type and currency, under the names that the user sees. Largest first. */
export function categorySums(sums: Sum[], categories: Categories): Sum[] {
  const groups = groupBy(sums, ({ category, type, currency }) => `${type} ${currency} ${categories.current(category)}`);
  const size = ({ amountMinor, currency }: Sum): number => Math.abs(toMajor(amountMinor, currency));
  return [...groups.values()]
    .map((group) => {
      const { category, type, currency } = group[0]!;
      return {
        category: categories.nameOf(category),
        type,
        currency,
        amountMinor: amountOf(group),
        shares: group.reduce((shares, sum) => shares + sum.shares, 0),
        count: countOf(group),
      };
    })
    .sort((a, b) => size(b) - size(a) || a.category.localeCompare(b.category) || a.type.localeCompare(b.type));
}

/** Sums that, added to others, subtract these. */
export const negated = (sums: Sum[]): Sum[] =>
  sums.map((sum) => ({ ...sum, amountMinor: -sum.amountMinor, shares: -sum.shares, count: -sum.count }));
