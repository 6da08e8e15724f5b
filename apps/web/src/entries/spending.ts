import type { Summary, Total } from '../api/ledger-tools';

type Sum = Summary['byCategory'][number];

export interface Share {
  category: string;
  amount: number;
  /** Of all that is listed, from 0 to 1. */
  share: number;
}

/** No currency has more than four decimals, so sums in ten-thousandths are exact. */
const SCALE = 10_000;

/** What each category cost in one currency, less its refunds, largest first. */
export function spendingByCategory({ byCategory }: Pick<Summary, 'byCategory'>, currency: string): Share[] {
  const own = byCategory.filter((sum) => sum.currency === currency);
  const spent = netBy(own, ({ category }) => category).sort(([, a], [, b]) => b - a);
  const all = spent.reduce((sum, [, amount]) => sum + amount, 0);
  return spent.map(([category, amount]) => ({ category, amount: amount / SCALE, share: amount / all }));
}

/** What some entries cost in each currency, less refunds. A currency in which nothing was spent is left out. */
export function spendingOf(items: Sum[]): [currency: string, amount: number][] {
  return netBy(items, ({ currency }) => currency).map(([currency, amount]) => [currency, amount / SCALE]);
}

function netBy(sums: Sum[], keyOf: (sum: Sum) => string): [string, number][] {
  const net = new Map<string, number>();
  for (const sum of sums) {
    const sign = sum.type === 'expense' ? 1 : sum.type === 'refund' ? -1 : 0;
    net.set(keyOf(sum), (net.get(keyOf(sum)) ?? 0) + sign * Math.round(sum.amount * SCALE));
  }
  return [...net].filter(([, amount]) => amount > 0);
}

export const noTotal = (currency: string): Total => ({ currency, expense: 0, income: 0, refund: 0, spent: 0 });

export const balanceOf = ({ income, spent }: Total): number =>
  (Math.round(income * SCALE) - Math.round(spent * SCALE)) / SCALE;
