import { Injectable } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { Entries } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { Movements, movementsOf } from '../core/entry/movements.js';
import { groupBy } from '../core/group-by.js';
import { AccountBalance, type Moment, neighbours, openDaysOf, type TypedMovement } from './account-balance.js';
import { StatedBalances } from './stated-balances.js';

/** By an account's key. Accounts that are merged into it count with it. */
export type BalanceOf = (account: string) => AccountBalance;

@Injectable()
export class Balances {
  constructor(
    private readonly statedBalances: StatedBalances,
    private readonly movements: Movements,
    private readonly entries: Entries,
  ) {}

  /** Loads what the balances at these moments need. It is three queries for any number of accounts. */
  async around(book: Book, moments: Moment[]): Promise<BalanceOf> {
    const byAccount = <Row extends { account: string }>(rows: Row[]): Map<string, Row[]> =>
      groupBy(rows, ({ account }) => book.accounts.current(account));
    const stated = byAccount(await this.statedBalances.inForce(book));
    const used = [...stated.values()].flatMap((own) =>
      own.length <= moments.length
        ? own
        : moments.flatMap(({ date }) => neighbours(own, date).flatMap((one) => one ?? [])).concat(own[0]!),
    );
    const all = [...moments, ...used];
    const years = byAccount(await this.movements.years(book, [...new Set(all.map(({ date }) => date.slice(0, 4)))]));
    const typed = byAccount(await this.typedOn(book, [...new Set(all.flatMap(openDaysOf))]));
    const built = new Map<string, AccountBalance>();
    return (key) => {
      if (!built.has(key))
        built.set(key, new AccountBalance(stated.get(key) ?? [], years.get(key) ?? [], typed.get(key) ?? []));
      return built.get(key)!;
    };
  }

  private async typedOn(book: Book, days: string[]): Promise<TypedMovement[]> {
    const typed: TypedMovement[] = [];
    if (days.length === 0) return typed;
    const query = {
      ...visibleIn(book),
      date: { $in: days },
      typedAt: { $exists: true },
      'lines.account': { $exists: true },
    };
    for await (const entry of this.entries.stream(query)) {
      typed.push(
        ...movementsOf(entry).map((movement) => ({ ...movement, typedAt: entry.typedAt!, author: entry.author })),
      );
    }
    return typed;
  }
}
