import type { Book } from '../core/book/book.js';
import type { Evidence, Row, StoredReview } from '../core/entry/evidence.js';
import { identityIn, sourceOf, toOrigin } from '../core/entry/origin.js';
import { groupBy } from '../core/group-by.js';
import type { Payment } from './payment.js';
import { matchPayments, reviewOf } from './regroup.js';

/** What an entry gains where it may have been counted twice. */
export interface Questions {
  /** With those that it had. */
  reviews: StoredReview[];
  /** By the place of their evidence: its rows, marked so that no later matching joins them unasked. */
  rows: Map<number, Row>;
}

/**
 * Finds what stored payments count twice, for a change that must leave every total alone. It joins nothing, and uses up
 * `payments`.
 */
export async function questionsAbout(
  payments: Payment[],
  book: Book,
  isKept: Row['isKept'],
): Promise<Map<Payment, Questions>> {
  const rows = payments.flatMap(({ evidence }) => evidence).filter(({ row }) => row);
  for (const evidence of rows) evidence.row = { ...evidence.row!, isKept };
  const byId = new Map(payments.map((payment) => [payment.entryId, payment]));
  const held = new Map<Payment, Questions>();
  const asked = new Set(payments.flatMap(({ entry }) => entry!.reviews ?? []).map(({ id }) => id));
  for (const pair of (await matchPayments(payments, book)).pairs.filter(({ isJoined }) => !isJoined)) {
    const [holder, other] = pair.sides[0].row ? pair.sides : pair.sides.toReversed();
    const review = reviewOf(pair, other!.entryId);
    if (holder!.entryId === other!.entryId || asked.has(review.id)) continue;
    asked.add(review.id);
    const payment = byId.get(holder!.entryId)!;
    const own = held.get(payment) ?? { reviews: [...(payment.entry!.reviews ?? [])], rows: new Map() };
    own.reviews.push(review);
    own.rows.set(payment.evidence.indexOf(holder!.evidence), holder!.row!);
    held.set(payment, own);
  }
  return held;
}

/** A row's source and identity, without the bank's id. */
export const rowContent = ({ origins: [origin] = [] }: Evidence): string =>
  toOrigin(sourceOf(origin!), { ...identityIn(origin!), id: '' });

/** Marks rows that are alike, and came in several batches, as repeats of the first batch's. */
export function noteRepeats(alike: Evidence[], batchOf: (row: Row) => string): void {
  const [first = [], ...later] = groupBy(alike, ({ row }) => batchOf(row!)).values();
  for (const again of later) {
    for (const [at, one] of again.slice(0, first.length).entries()) one.row = { ...one.row!, renews: first[at]!.id };
  }
}
