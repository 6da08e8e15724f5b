import type { Summary, Total } from '../api/ledger-tools';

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
  const net = new Map<string, number>();
  for (const { category, type, amount } of byCategory.filter((sum) => sum.currency === currency)) {
    const sign = type === 'expense' ? 1 : type === 'refund' ? -1 : 0;
    net.set(category, (net.get(category) ?? 0) + sign * Math.round(amount * SCALE));
  }
  const spent = [...net].filter(([, amount]) => amount > 0).sort(([, a], [, b]) => b - a);
  const all = spent.reduce((sum, [, amount]) => sum + amount, 0);
  return spent.map(([category, amount]) => ({ category, amount: amount / SCALE, share: amount / all }));
}

export const noTotal = (currency: string): Total => ({ currency, expense: 0, income: 0, refund: 0, spent: 0 });

export const balanceOf = ({ income, spent }: Total): number =>
  (Math.round(income * SCALE) - Math.round(spent * SCALE)) / SCALE;
