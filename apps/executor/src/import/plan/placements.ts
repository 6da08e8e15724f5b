import type { BillRow, Withdrawn } from '#ledger/bills';
import { isSplit } from '../../calls/content-of.js';
import type { Book } from '../../core/book/book.js';
import { sidesOf } from '../../core/entry/lines.js';
import { originRange } from '../../core/entry/origin.js';
import { groupBy } from '../../core/group-by.js';
import { alsoStandFor, type Known } from './provenance.js';
import type { RowAccounts } from './row-accounts.js';
import type { RowEvidence } from './row-evidence.js';
import type { Sieve } from './sift.js';

// What a bill changes about the rows that the book has already.

/** Whether version 0.1 read the row another way, and nobody has mended its entry. An edit may hide behind a move. */
export function isMisread(row: BillRow, { payment: { entry, evidence: all }, evidence }: Known): boolean {
  const { facts } = evidence;
  const isAsImported =
    all.length === 1 && entry!.changeId?.equals(entry!.batchId) && !entry!.deleted && !isSplit(facts);
  const differs = facts.type !== row.type || facts.date !== row.date;
  return evidence.row?.format === 1 && Boolean(isAsImported) && facts.amountMinor === row.amountMinor && differs;
}

/** Puts a known row that is on no account on its bill's, and tells whether it did. */
export function place(row: BillRow, known: Known, accounts: RowAccounts, reader: RowEvidence): boolean {
  const { payment, evidence } = known;
  const { facts } = evidence;
  // A wallet's row whose account is known was left without one on purpose.
  if (payment.isGone || !evidence.row || evidence.row.wallet?.account || evidence.isSettled) return false;
  if (facts.lines[0]!.account || (facts.lines.length === 2 && facts.lines[1]!.account)) return false;
  const target = accounts.own(row);
  if (!target || (target.isNew && !accounts.areChosen) || facts.currency !== row.currency) return false;

  const read = reader.of(row);
  const { type, date, lines } = read.facts;
  const { isKept, filedAs } = evidence.row;
  if (isMisread(row, known) && type !== facts.type) {
    evidence.facts = { ...facts, type, date, lines };
    evidence.row = read.row!;
  } else {
    const own = reader.linesOf({ ...row, type: facts.type }, sidesOf(facts.lines).shares);
    evidence.facts = { ...facts, date: isMisread(row, known) ? date : facts.date, lines: own };
    evidence.row = Object.assign(read.row!, { filedAs });
  }
  if (isKept) evidence.row.isKept = true;
  alsoStandFor(known, read.origins!);
  return true;
}

/** Moves a known row from the account that its bill went to before. */
export function move({ payment, evidence }: Known, from: string, to: string, { accounts }: Book): void {
  const moved = (key: string): string => (accounts.current(key) === from ? to : key);
  const { facts, row } = evidence;
  if (!row) return;
  evidence.facts = {
    ...facts,
    lines: facts.lines.map((line) => (line.account ? { ...line, account: moved(line.account) } : line)),
  };
  evidence.row = {
    ...row,
    ...(row.statedBy && { statedBy: row.statedBy.map(moved) }),
    ...(row.wallet?.account && { wallet: { ...row.wallet, account: moved(row.wallet.account) } }),
  };
  // What a user answered was about the other account.
  for (const one of payment.evidence) one.same = undefined;
  payment.isChanged = true;
}

/** Removes the rows that the bank has taken back. Their identities stay, so that the earlier bill does not add them again. */
export async function withdraw(withdrawn: Withdrawn[], { book, queries, opened }: Sieve): Promise<number> {
  let count = 0;
  for (const [source, own] of groupBy(withdrawn, (one) => one.source)) {
    const byId = new Map(own.map((one) => [one.id, one]));
    for await (const entry of queries.withOrigins(book, originRange(source, '', ''), 'id', [...byId.keys()])) {
      for (const { payment, evidence, identity } of opened.rowsOf(entry, source)) {
        const taken = byId.get(identity.id ?? '');
        const isElsewhere = taken?.account?.name && identity.account && !taken.account.name.endsWith(identity.account);
        if (!taken || isElsewhere || payment.isGone || !evidence.row || evidence.origins!.length > 1) continue;
        const [heir, ...others] = payment.evidence.filter((one) => one !== evidence);
        if (heir) {
          payment.evidence = [heir, ...others];
          alsoStandFor({ payment, evidence: heir }, evidence.origins!);
        } else Object.assign(payment, { isGone: true, isChanged: true });
        count++;
      }
    }
  }
  return count;
}
