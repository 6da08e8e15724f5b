import type { Account } from '#ledger/api';
import { toMajor } from '#ledger/money';
import { Injectable } from '#toolkit';
import type { AccountBalance } from '../balances/account-balance.js';
import { type BalanceOf, Balances } from '../balances/balances.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { Entries } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { movementsOf } from '../core/entry/movements.js';
import { addDays } from '../wording/period.js';
import { type Cycle, cycleOf } from './card-cycle.js';

/** How an account stands on one day, in minor units. */
export interface Standing {
  account: AccountRecord;
  balance: number;
  unexplained: number;
  gain?: { latest: number; total: number; since: string };
  statedOn?: string;
  due?: Cycle & { amount: number };
}

/** Further than any line's booking day is from its entry's day. */
const MAX_BOOKING_GAP_DAYS = 45;

/** The days of the entries that may have a line booked from `first` to `last`. */
export const aroundBookingDays = (first: string, last: string): { $gte: string; $lte: string } => ({
  $gte: addDays(first, -MAX_BOOKING_GAP_DAYS),
  $lte: addDays(last, MAX_BOOKING_GAP_DAYS),
});

export function accountView({ account, balance, unexplained, gain, statedOn, due }: Standing, book: Book): Account {
  const { key, name, kind, currency, aliases, owner, last4, holder, archived, statementDay, dueDay } = account;
  return {
    id: key,
    name,
    kind,
    currency,
    balance: toMajor(balance, currency),
    unexplained: toMajor(unexplained, currency),
    gain: gain && { ...gain, latest: toMajor(gain.latest, currency), total: toMajor(gain.total, currency) },
    interestRate: account.interest?.rate,
    statedOn,
    aliases,
    owner: owner && book.members.people.length > 1 ? book.members.authorOf(owner) : undefined,
    last4,
    holder,
    isDefault: key === book.accounts.default?.key,
    archived: Boolean(archived),
    statementDay,
    dueDay,
    due: due && { ...due, amount: toMajor(due.amount, currency) },
  };
}

/** An investment's worth moves by itself, so what its entries do not explain is a gain or a loss. */
export function differenceOf(
  { kind }: AccountRecord,
  own: AccountBalance,
  date: string,
): Pick<Standing, 'unexplained' | 'gain'> {
  const latest = own.unexplained(date);
  if (kind !== 'investment') return { unexplained: latest };
  const all = own.unexplainedSinceFirst(date);
  return { unexplained: 0, gain: all && { latest, total: all.amountMinor, since: all.since } };
}

/** What a new card owes may all have been spent since its last statement, so that statement's amount is not known. */
function knowsStatement(own: AccountBalance, { statementDate, dueDate }: Cycle): boolean {
  const firstStated = own.statedBalances[0]?.date ?? statementDate;
  return firstStated <= statementDate || (own.hasLinesBy(statementDate) && firstStated <= (dueDate ?? firstStated));
}

@Injectable()
export class Standings {
  constructor(
    private readonly balances: Balances,
    private readonly entries: Entries,
  ) {}

  /** `balanceOf` also answers for `otherDays`. */
  async of(
    book: Book,
    accounts: AccountRecord[],
    date: string,
    otherDays: string[] = [],
  ): Promise<{ standings: Standing[]; balanceOf: BalanceOf }> {
    const cycles = accounts.map((account) => cycleOf(account, date));
    const days = new Set([date, ...otherDays, ...cycles.flatMap((cycle) => cycle?.statementDate ?? [])]);
    const balanceOf = await this.balances.around(
      book,
      [...days].map((day) => ({ date: day })),
    );
    const standings: Standing[] = [];
    for (const [index, account] of accounts.entries()) {
      const [own, cycle] = [balanceOf(account.key), cycles[index]];
      const balance = own.at({ date });
      const billed = cycle ? -own.at({ date: cycle.statementDate }) : 0;
      const left = billed > 0 ? billed - (await this.creditedAfter(cycle!.statementDate, date, account, book)) : 0;
      const amount = Math.max(0, Math.min(left, -balance));
      const due = cycle && (amount === 0 || knowsStatement(own, cycle)) ? { amount, ...cycle } : undefined;
      standings.push({ account, balance, ...differenceOf(account, own, date), statedOn: own.statedOn(date), due });
    }
    return { standings, balanceOf };
  }

  async one(book: Book, account: AccountRecord, date: string): Promise<Standing> {
    return (await this.of(book, [account], date)).standings[0]!;
  }

  private async creditedAfter(first: string, last: string, { key }: AccountRecord, book: Book): Promise<number> {
    const family = book.accounts.family(key);
    const lines = { $elemMatch: { account: { $in: family }, amountMinor: { $gt: 0 } } };
    let credited = 0;
    for await (const entry of this.entries.stream({
      ...visibleIn(book),
      date: aroundBookingDays(first, last),
      lines,
    })) {
      const own = movementsOf(entry).filter(
        ({ account, date }) => family.includes(account) && date > first && date <= last,
      );
      credited += Math.max(
        0,
        own.reduce((sum, { amountMinor }) => sum + amountMinor, 0),
      );
    }
    return credited;
  }
}
