import { DateTime } from 'luxon';
import type { Money, NetWorth } from '#ledger/api';
import { toMajor } from '#ledger/money';
import type { AccountBalance } from '../balances/account-balance.js';
import type { Amount } from '../core/entry/lines.js';
import { groupBy } from '../core/group-by.js';
import { type Converter, Rounding } from '../rates/conversion.js';
import { byCurrency } from '../summary/totals.js';

/** In minor units. */
export interface Worth {
  sums: Amount[];
  converted?: Amount & { unconverted: Amount[] };
}

export function worthOf(balances: Amount[], date: string, firstCurrency: string, converter?: Converter): Worth {
  const sums = [...groupBy(balances, ({ currency }) => currency)]
    .map(([currency, own]) => ({ currency, amountMinor: own.reduce((sum, { amountMinor }) => sum + amountMinor, 0) }))
    .sort(byCurrency(firstCurrency));
  if (!converter) return { sums };
  const exact = sums.map((sum) => (sum.amountMinor === 0 ? 0n : converter.exactly(sum, date)));
  const amountMinor = new Rounding().next(exact.reduce((sum: bigint, part) => sum + (part ?? 0n), 0n));
  const unconverted = sums.filter((_, index) => exact[index] === undefined);
  return { sums, converted: { currency: converter.to, amountMinor, unconverted } };
}

const moneyOf = ({ currency, amountMinor }: Amount): Money => ({ currency, amount: toMajor(amountMinor, currency) });

export const worthView = ({ sums, converted }: Worth): NetWorth => ({
  netWorth: sums.map(moneyOf),
  converted: converted && { ...moneyOf(converted), unconverted: converted.unconverted.map(moneyOf) },
});

/** An account that is counted as empty on that day adds nothing, so it need not be known. */
export function knownOn(date: string, balances: AccountBalance[]): 'all' | 'some' | 'none' {
  if (!balances.some((own) => own.isKnownBy(date))) return 'none';
  return balances.every((own) => own.isKnownBy(date) || own.at({ date }) === 0) ? 'all' : 'some';
}

/** So many days: the last of each earlier month, and then `date`. */
export function monthEnds(date: string, months: number): string[] {
  const first = DateTime.fromISO(date, { zone: 'utc' }).startOf('month');
  const ends = Array.from({ length: months - 1 }, (_, back) => first.minus({ months: back, days: 1 }).toISODate()!);
  return [...ends.reverse(), date];
}
