import type { ItemType, MatchAnswer } from '#ledger/api';
import { incomeCategoryOf, spendingCategoryOf } from '#ledger/categories';
import { OTHER, TRANSFERS } from '../core/book/categories.js';
import type { EntryFacts } from '../core/entry/entry.js';
import type { Evidence } from '../core/entry/evidence.js';
import { type Line, linesOf, mainCategory, type Sides } from '../core/entry/lines.js';
import type { Payment } from './payment.js';

// What users say about evidence. Each replaces fields of the evidence, and leaves the regrouping to the matcher.

/** Records a user's word that two pieces of evidence are one payment, or two. */
export function decide(a: Evidence, b: Evidence, answer: MatchAnswer): void {
  const field = answer === 'same' ? 'same' : 'apart';
  a[field] = [...new Set([...(a[field] ?? []), b.id])];
}

export function separate(payment: Payment): void {
  for (const [at, one] of payment.evidence.entries()) {
    one.same = undefined;
    for (const other of payment.evidence.slice(0, at)) decide(one, other, 'different');
  }
  payment.isChanged = true;
}

/**
 * Gives an edit of an entry's type, sum, accounts or day to its first evidence. The others are matched with that
 * anew, so a row that no longer fits becomes an entry of its own, and its account still agrees with its statement.
 */
export function correct(payment: Payment, facts: EntryFacts): void {
  const shown = payment.entry!;
  const [lead, ...others] = payment.evidence as [Evidence, ...Evidence[]];
  const own = lead.facts;
  const accountsOf = ({ lines }: EntryFacts): string =>
    lines.flatMap(({ account }, at) => (account ? at + account : [])).join();
  if (facts.type !== shown.type || accountsOf(facts) !== accountsOf(shown)) {
    for (const one of payment.evidence) one.same = undefined;
  } else if (lead.row && facts.amountMinor !== shown.amountMinor) {
    // Rows that agree with each other stay one payment, whatever the user makes of its amount.
    for (const other of others) decide(lead, other, 'same');
  }
  // An account that a row supplied, and that the edit left alone, is still not one that the user named.
  const unnamed = (line: Line, at: number): Line => {
    const [was, said] = [shown.lines[at], own.lines[at]];
    const isSupplied = own.type === facts.type && own.currency === facts.currency && said && !said.charged;
    if (!isSupplied || line.account !== was?.account || line.account === said.account) return line;
    const { account, charged, date, isAssumed, ...rest } = line;
    return { ...rest, ...(said.account && { account: said.account }), ...(said.isAssumed && { isAssumed: true }) };
  };
  lead.facts = { ...facts, lines: facts.lines.map(unnamed) };
  if (lead.row?.kind === 'sms') lead.row = { ...lead.row, date: facts.date };
  if (lead.row || facts.amountMinor !== shown.amountMinor) lead.isSettled = true;
  payment.isChanged = true;
}

export const categoryByWords = (type: ItemType, text: string): string =>
  type === 'transfer' ? TRANSFERS : ((type === 'income' ? incomeCategoryOf : spendingCategoryOf)(text) ?? OTHER);

/** The line on the account that a row is of. */
export const ownLine = ({ facts, row }: Evidence): Line =>
  facts.lines[facts.type === 'transfer' && row?.isIncoming ? 1 : 0]!;

/** Reads a row as another type, or category. A transfer keeps the row's direction. */
export function reread(
  evidence: Evidence,
  type: ItemType,
  { category, other = {} }: { category?: string; other?: Sides['own'] },
): void {
  const { facts, text } = evidence;
  const { account, charged, date } = ownLine(evidence);
  const own = { account, charged, date };
  const filedAs = category ?? (type === facts.type ? mainCategory(facts.lines) : categoryByWords(type, text));
  const isIncoming = type === 'transfer' ? evidence.row!.isIncoming : type !== 'expense';
  const [first, second] = type !== 'transfer' ? [own, {}] : isIncoming ? [other, own] : [own, other];
  const lines = linesOf(type, {
    own: first,
    shares: [{ ...second, category: filedAs, amountMinor: facts.amountMinor }],
  });
  const { doubt, isIncoming: was, ...row } = evidence.row!;
  evidence.facts = { ...facts, type, lines };
  evidence.row = { ...row, filedAs, ...(isIncoming && { isIncoming }) };
}
