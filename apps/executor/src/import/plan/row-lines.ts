import type { BillRow, NamedAccount } from '#ledger/bills';
import { type Line, linesOf, type Side, type Sides } from '../../core/entry/lines.js';
import type { RowAccounts, Target } from './row-accounts.js';

/** What a row does to one account that is already in the book. */
export interface Move {
  account: string;
  amountMinor: number;
  /** Whether the row comes from this account's own statement. */
  isOwn: boolean;
}

export function movesOf(row: BillRow, accounts: RowAccounts): Move[] {
  const sign = row.isIncoming ? 1 : -1;
  const move = (named: NamedAccount | undefined, target: Target | undefined, by: number): Move | [] =>
    target?.key
      ? { account: target.key, amountMinor: by * (named!.charged ?? row).amountMinor, isOwn: Boolean(named!.isOwn) }
      : [];
  return [move(row.account, accounts.own(row), sign), move(row.other, accounts.other(row), -sign)].flat();
}

/** `shares` say where the money went. A transfer has one, which only labels it. */
export function linesOfRow(row: BillRow, shares: Side[], accounts: RowAccounts): Line[] {
  const side = (target?: Target, named?: NamedAccount): Sides['own'] =>
    target ? { account: accounts.keyOf(target), charged: named!.charged } : {};
  const own = side(accounts.own(row), row.account);
  if (row.type !== 'transfer') return linesOf(row.type, { own, shares });
  const other = side(accounts.other(row), row.other);
  const [from, to] = row.isIncoming ? [other, own] : [own, other];
  return linesOf('transfer', { own: from, shares: [{ ...shares[0]!, ...to }] });
}

/** The accounts of which the row's bill is the statement. */
export function statedBy(row: BillRow, accounts: RowAccounts): string[] {
  const targets = [row.account?.isOwn && accounts.own(row), row.other?.isOwn && accounts.other(row)];
  return targets.flatMap((target) => (target ? accounts.keyOf(target) : []));
}
