import { isDeepStrictEqual } from 'node:util';
import type { StandInCall } from '#contracts';
import { Chat, householdAccounts } from '../../libs/ledger/phrasebook/src/testing/chat.js';
import { gistOf } from './faults.js';
import type { HouseholdRow } from './rows.js';

const TODAY = '2026-12-26';
const cents = (amount: number): number => Math.round(amount * 100) / 100 || 0;

/** What the calls leave in a new book, in CNY. Of a schedule, only an occurrence on its first day counts. */
function bookAfter(calls: StandInCall[]) {
  const book = { spent: 0, income: 0, balances: {} as Record<string, number>, schedules: 0, wrote: false };
  const move = (account: string | undefined, by: number) =>
    account && (book.balances[account] = cents((book.balances[account] ?? 0) + by));
  for (const { name, args } of calls as { name: string; args: Record<string, any> }[]) {
    book.wrote ||= /^(?:create|edit|set)_/.test(name);
    if (name === 'set_balance') book.balances[args.account] = args.amount;
    if (name === 'edit_schedule') book.schedules++;
    if (name !== 'create_item' && args.start !== TODAY) continue;
    const { type = 'expense', currency = 'CNY', splits = [] } = args;
    const amount = args.accountAmount ?? args.amount ?? cents(args.total / args.count);
    const owed = splits.filter((split: any) => split.account);
    const own =
      currency === 'CNY' || args.accountAmount
        ? amount - owed.reduce((sum: number, split: any) => sum + split.amount, 0)
        : 0;
    move(args.account, type === 'income' || type === 'refund' ? amount : -amount);
    move(args.toAccount, args.toAmount ?? amount);
    for (const split of owed) move(split.account, split.amount);
    if (type === 'income') book.income = cents(book.income + own);
    else if (type !== 'transfer') book.spent = cents(book.spent + (type === 'refund' ? -own : own));
  }
  return book;
}

/** A fault is a wrong write if anything was written, and otherwise a miss. Balances that a row leaves out may move. */
export async function householdFaults({
  text,
  spent = 0,
  income = 0,
  balances = {},
  schedules = 0,
}: HouseholdRow): Promise<string[]> {
  const sent = await new Chat(TODAY, householdAccounts()).send(text);
  const book = bookAfter(sent.calls);
  const wanted = [spent, income, Object.values(balances), schedules];
  const got = [book.spent, book.income, Object.keys(balances).map((name) => book.balances[name] ?? 0), book.schedules];
  const mustWrite = Boolean(spent || income || schedules || Object.keys(balances).length);
  if (book.wrote === mustWrite && isDeepStrictEqual(got, wanted)) return [];
  return [`${book.wrote ? 'wrong write' : 'missed'}: ${text} → ${gistOf(sent)}`];
}
