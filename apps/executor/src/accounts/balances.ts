import { Injectable } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { visibleIn } from '../core/entry/entry.js';
import { Movements } from '../core/entry/movements.js';
import { groupBy } from '../summary/totals.js';
import { AccountBalance, inOrder, latestTwo, nearest, type StatedBalance } from './account-balance.js';
import { statedBalanceKey, StatedBalances } from './stated-balances.js';

/** By an account's key. Accounts that are merged into it count with it. */
export type BalanceOf = (account: string) => AccountBalance;

@Injectable()
export class Balances {
  constructor(
    private readonly statedBalances: StatedBalances,
    private readonly movements: Movements,
  ) {}

  /** Loads what the balances at these moments need, and no more. It is three queries for any number of accounts. */
  async around(book: Book, moments: Pick<StatedBalance, 'date' | 'since'>[]): Promise<BalanceOf> {
    const byAccount = <Row extends { account: string }>(rows: Row[]): Map<string, Row[]> =>
      groupBy(rows, ({ account }) => book.accounts.current(account));
    const stated = byAccount(inOrder(withoutOverruled(await this.statedBalances.all(book), book)));
    const used = [...stated.values()].flatMap((own) =>
      moments.flatMap(({ date }) => [nearest(own, date)!, ...latestTwo(own, date)]),
    );
    const all = [...moments, ...used];
    const years = byAccount(await this.movements.years(book, [...new Set(all.map(({ date }) => date.slice(0, 4)))]));
    const typed = byAccount(await this.typedOn(book, all));
    return (key) => new AccountBalance(stated.get(key) ?? [], years.get(key) ?? [], typed.get(key) ?? []);
  }

  private async typedOn(
    book: Book,
    moments: Pick<StatedBalance, 'date' | 'since'>[],
  ): ReturnType<Movements['ofEntries']> {
    const days = [...new Set(moments.filter(({ since }) => since !== undefined).map(({ date }) => date))];
    if (days.length === 0) return [];
    const query = { ...visibleIn(book), date: { $in: days }, typedAt: { $exists: true } };
    return this.movements.ofEntries(query, { byTypedAt: true });
  }
}

/** Where merged accounts both have a stated balance for one moment, that of the account which remains counts. */
function withoutOverruled(statedBalances: StatedBalance[], { accounts }: Book): StatedBalance[] {
  const own = new Set(statedBalances.map(statedBalanceKey));
  return statedBalances.filter((statedBalance) => {
    const account = accounts.current(statedBalance.account);
    return account === statedBalance.account || !own.has(statedBalanceKey({ ...statedBalance, account }));
  });
}
