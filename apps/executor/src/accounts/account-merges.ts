import type { EditAccountArgs } from '#ledger/api';
import { inChunks } from '#ledger/bills';
import { formatMoney } from '#ledger/money';
import { type Call, Injectable, inLanguage } from '#toolkit';
import type { StatedBalance } from '../balances/account-balance.js';
import { Balances } from '../balances/balances.js';
import { bookDayOf } from '../balances/book-day.js';
import { BALANCE_EFFECT, StatedBalances } from '../balances/stated-balances.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { commas } from '../wording/phrases.js';
import { accountsToMerge, joinAccounts } from './account-edits.js';
import { balanceInWords } from './account-words.js';

export interface Merge {
  from: AccountRecord;
  into: AccountRecord;
  effects: Effect<StatedBalance>[];
  /** What it does to balances and net worth, in words. Empty where neither account has a stated balance. */
  outcome: string;
}

@Injectable()
export class AccountMerges {
  constructor(
    private readonly statedBalances: StatedBalances,
    private readonly balances: Balances,
  ) {}

  /** Merges two accounts in the book in memory. Their balances add up, unless they are one real account. */
  async plan(args: EditAccountArgs, book: Book, call: Call): Promise<Merge> {
    const { locale } = book;
    const [from, into] = accountsToMerge(args, book);
    const today = { date: bookDayOf(book, call).date };
    const [ofFrom, ofInto] = [
      await this.statedBalances.rowsOf(book, from.key),
      await this.statedBalances.rowsOf(book, into.key),
    ];
    const moments = args.duplicate ? [] : [...ofFrom, ...ofInto].map(({ value }) => value);
    const balanceOf = await this.balances.around(book, [today, ...moments]);
    const sum = balanceOf(from.key).at(today) + balanceOf(into.key).at(today);
    const account = joinAccounts(from, into, book);
    const effects: Merge['effects'] = [];
    if (ofFrom.length + ofInto.length === 0) return { from, into, effects, outcome: '' };

    if (args.duplicate) {
      const balance = (await this.balances.around(book, [today]))(into.key).at(today);
      const outcome = commas(locale, [
        balanceInWords({ account, balance }, locale),
        worthChange(balance - sum, into, locale),
      ]);
      return { from, into, effects, outcome };
    }
    // Each stated balance was only a part of the whole, so the other account's balance at that moment is added to it.
    for (const [rows, other] of [
      [ofFrom, into],
      [ofInto, from],
    ] as const) {
      await inChunks(rows, ({ key, value: before }) => {
        const after = { ...before, amountMinor: before.amountMinor + balanceOf(other.key).at(before) };
        effects.push({ kind: BALANCE_EFFECT, key, before, after });
      });
    }
    const added = inLanguage(locale, '两边的余额相加', 'adding their balances together');
    return { from, into, effects, outcome: commas(locale, [added, balanceInWords({ account, balance: sum }, locale)]) };
  }
}

function worthChange(minor: number, { currency }: AccountRecord, locale: string): string {
  if (minor === 0) return inLanguage(locale, '净资产不变', 'net worth stays the same');
  const amount = formatMoney(Math.abs(minor), currency, locale);
  return minor > 0
    ? inLanguage(locale, `净资产增加 ${amount}`, `net worth rises by ${amount}`)
    : inLanguage(locale, `净资产减少 ${amount}`, `net worth falls by ${amount}`);
}
