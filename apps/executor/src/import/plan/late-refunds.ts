import { amountInKey, type BillRow, type Doubt, type Identity } from '#ledger/bills';
import type { StoredEntry } from '../../core/entry/entry.js';
import { originRange, OWN_ROW, OWN_ROW_WITHOUT_ID } from '../../core/entry/origin.js';
import { addDays } from '../../wording/period.js';
import { identitiesOf, type Known, spanOf } from './provenance.js';
import { lessRefunded, type Sieve } from './sift.js';

/** How long after its purchase a refund is still looked up. */
const REFUND_DAYS = 180;

const NEVER_COUNTED: Doubt = {
  reason: {
    zh: '对应的消费没有计入过账本，所以这笔退款不冲减支出',
    en: 'Its purchase never counted in this book, so it takes nothing off spending',
  },
  choices: ['transfer', 'refund'],
};

interface Earlier extends Known {
  identity: Identity;
  entry: StoredEntry;
}

/** Settles one source's new refunds against its other bills. `noted` are those that a purchase's row had already noted. */
export async function settleLateRefunds(
  rows: BillRow[],
  wholeBill: BillRow[],
  { book, queries, opened }: Sieve,
): Promise<{ rows: BillRow[]; noted: [BillRow, Known][] }> {
  const refunds = rows.filter(({ purchase }) => purchase);
  const noted: [BillRow, Known][] = [];
  if (refunds.length === 0) return { rows, noted };
  const { source } = refunds[0]!;
  const [first, last] = spanOf(refunds.map(({ date }) => date));
  const billSpan = spanOf(wholeBill.map(({ date }) => date));
  const byId = new Map<string | undefined, Earlier[]>(refunds.map(({ purchase }) => [purchase!.id, []]));
  const range = originRange(source, addDays(first, -REFUND_DAYS), addDays(last, REFUND_DAYS));
  const purchases = refunds.map(({ purchase }) => purchase!.id);
  for await (const entry of queries.withOrigins(book, range, 'id', purchases)) {
    for (const known of opened.rowsOf(entry, source)) byId.get(known.identity.id)?.push({ ...known, entry });
  }
  const before = { ...range, $lt: originRange(source, billSpan[0], '').$gte };
  // Only where earlier bills were imported, and all with ids, does a purchase's absence show that it never counted.
  const wouldBeKnown =
    (await queries.hasOrigin(book, before, OWN_ROW)) && !(await queries.hasOrigin(book, before, OWN_ROW_WITHOUT_ID));

  const left = new Map<StoredEntry, number>();
  const settle = (row: BillRow): BillRow | [] => {
    if (!row.purchase) return row;
    const earlier = byId.get(row.purchase.id)!;
    if (row.identity.refundOf) {
      const later = earlier.filter(
        ({ identity, entry }) => entry.type === 'refund' && identity.key > `${billSpan[1]}~`,
      );
      return lessRefunded(
        row,
        later.reduce((sum, { identity }) => sum + amountInKey(identity.key), 0),
      );
    }
    for (const known of earlier.filter(({ identity }) => identity.refundOf)) {
      const { entry } = known;
      const leftMinor = left.get(entry) ?? unclaimedMinor(entry, source);
      if (leftMinor < row.amountMinor) continue;
      left.set(entry, leftMinor - row.amountMinor);
      noted.push([row, known]);
      return [];
    }
    if (row.type !== 'refund' || row.purchase.isInBill) return row;
    const purchase = earlier.find(({ entry }) => entry.type !== 'refund')?.entry;
    if (purchase) return purchase.type === 'transfer' ? { ...row, type: 'transfer' } : row;
    const isInBill = ids.has(row.purchase.id);
    return wouldBeKnown && !isInBill ? { ...row, type: 'transfer', doubt: NEVER_COUNTED } : row;
  };
  const ids = new Set(rows.flatMap(({ type, identity }) => (type === 'refund' ? [] : identity.id)));
  return { rows: rows.flatMap(settle), noted };
}

/** What a noted refund holds beyond the refunds' own rows that it has come to stand for. */
const unclaimedMinor = (entry: StoredEntry, source: string): number =>
  identitiesOf(entry, source).reduce((sum, { key, refundOf }) => sum + (refundOf ? 1 : -1) * amountInKey(key), 0);
