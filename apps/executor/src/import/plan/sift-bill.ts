import { createHash } from 'node:crypto';
import { type Bill, type BillRow, inChunks } from '#ledger/bills';
import { groupBy } from '../../core/group-by.js';
import { settleLateRefunds } from './late-refunds.js';
import { move, withdraw } from './placements.js';
import { alsoStandFor, type Known, originsOf } from './provenance.js';
import { type Sieve, sift, withoutRepeats } from './sift.js';

interface SiftedBill {
  rows: BillRow[];
  fresh: BillRow[];
  known: Map<BillRow, Known>;
  renewed: Map<BillRow, Known>;
  /** Rows that renew one of an earlier sheet or file of the upload. */
  renewing: Map<BillRow, BillRow>;
  movedFrom: string[];
  merged: number;
  moved: number;
  withdrawn: number;
}

/** Finds the rows that are new, and makes the changes to the known ones that need no matching. */
export async function siftBill(bill: Bill, sieve: Sieve): Promise<SiftedBill> {
  const { book, accounts } = sieve;
  const withdrawn = await withdraw(bill.withdrawn, sieve);
  const all: SiftedBill = {
    rows: [],
    fresh: [],
    known: new Map(),
    renewed: new Map(),
    renewing: new Map(),
    movedFrom: [],
    merged: 0,
    moved: 0,
    withdrawn,
  };
  for (const ofSource of groupBy(bill.rows, ({ source }) => source).values()) {
    const rows = await withoutRepeats(ofSource, accounts, all.renewing);
    const { fresh, known, renewed, movedFrom } = await sift(rows, sieve);
    // What the user has deleted does not come back under a new id.
    const deleted = new Map([...renewed].filter(([, { payment }]) => payment.isGone));
    const settled = await settleLateRefunds(
      fresh.filter((row) => !deleted.has(row)),
      rows,
      sieve,
    );
    for (const [row, earlier] of [...deleted, ...settled.noted]) alsoStandFor(earlier, originsOf(row));
    for (const [row, earlier] of renewed) all.renewed.set(row, earlier);
    for (const [row, earlier] of known) all.known.set(row, earlier);
    if (movedFrom) {
      const to = accounts.keyOf(accounts.own(rows.find(({ account }) => account?.isOwn)!)!);
      for (const earlier of known.values()) move(earlier, movedFrom, to, book);
      all.movedFrom.push(movedFrom);
      all.moved += known.size;
    }
    [all.rows, all.fresh] = [all.rows.concat(rows), all.fresh.concat(settled.rows)];
    all.merged += settled.noted.length;
  }
  return all;
}

export async function digestOf({ rows }: Bill): Promise<string> {
  const hash = createHash('sha256');
  await inChunks(rows, ({ identity: { key, party, text } }) => hash.update(`${key} ${party} ${text}\n`));
  return hash.digest('base64url').slice(0, 11);
}
