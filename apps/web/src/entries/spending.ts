import type { Summary, Total } from '#ledger/api';

/** One row of a breakdown. It is below zero where refunds exceed spending. */
export interface Share {
  /** Null for the row that gathers the rest. */
  name: string | null;
  amount: number;
  /** How many rows it stands for. */
  count: number;
}

/** No currency has more than four decimals, so sums in ten-thousandths are exact. */
const SCALE = 10_000;

export const sumOf = (amounts: number[]): number =>
  amounts.reduce((sum, amount) => sum + Math.round(amount * SCALE), 0) / SCALE;

const SPENDING_SIGN = { expense: 1, refund: -1, income: 0, transfer: 0 };

/** Adds up the amounts of each name, largest first. Only a row that comes to nothing is left out. */
export function sharesOf(parts: [name: string, amount: number][]): Share[] {
  const sums = new Map<string, number>();
  for (const [name, amount] of parts) sums.set(name, sumOf([sums.get(name) ?? 0, amount]));
  return [...sums]
    .map(([name, amount]) => ({ name, amount, count: 1 }))
    .filter(({ amount }) => amount !== 0)
    .sort((a, b) => b.amount - a.amount);
}

/** At most `most` rows that add up to the same. The smallest, of either sign, are gathered in the last. */
export function folded(shares: Share[], most: number): Share[] {
  if (shares.length <= most) return shares;
  const rest = shares.toSorted((a, b) => Math.abs(b.amount) - Math.abs(a.amount)).slice(most - 1);
  const gathered = { name: null, amount: sumOf(rest.map(({ amount }) => amount)), count: rest.length };
  return [...shares.filter((share) => !rest.includes(share)), gathered];
}

/** What each category cost in one currency, less its refunds. The rows add up to the total's `spent`. */
export function spendingByCategory({ byCategory }: Pick<Summary, 'byCategory'>, currency: string): Share[] {
  const own = byCategory.filter((sum) => sum.currency === currency);
  return sharesOf(own.map(({ category, type, amount }) => [category, SPENDING_SIGN[type] * amount]));
}

export function incomeByCategory({ byCategory }: Pick<Summary, 'byCategory'>, currency: string): Share[] {
  const own = byCategory.filter((sum) => sum.currency === currency && sum.type === 'income');
  return sharesOf(own.map(({ category, amount }) => [category, amount]));
}

export const noTotal = (currency: string): Total => ({ currency, expense: 0, income: 0, refund: 0, spent: 0 });

export const savedOf = ({ income, spent }: Pick<Total, 'income' | 'spent'>): number => sumOf([income, -spent]);
