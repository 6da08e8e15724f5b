import { amountInKey, type BillRow, EXPORTED_ID_PREFIX, type Identity, inChunks, keyOf } from '#ledger/bills';
import type { Book } from '../../core/book/book.js';
import type { StoredEntry } from '../../core/entry/entry.js';
import { originRange } from '../../core/entry/origin.js';
import type { ImportQueries } from './import-queries.js';
import { KnownRows } from './known-rows.js';
import { identitiesOf, spanOf } from './provenance.js';
import type { RowAccounts } from './row-accounts.js';

export interface Sifted {
  fresh: BillRow[];
  /** The rows that an earlier import brought in, each with its entry. */
  known: Map<BillRow, StoredEntry>;
}

const EXPORTED_ID = new RegExp(`^${EXPORTED_ID_PREFIX}([0-9a-f]{24})$`);

/** The ids that an export's row has had. */
export const exportedIds = ({ identity, firstId = '' }: BillRow): string[] =>
  [identity.key, firstId].flatMap((id) => EXPORTED_ID.exec(id)?.[1] ?? []);

/** Parts one source's rows into new ones and known ones. */
export async function sift(
  rows: BillRow[],
  book: Book,
  accounts: RowAccounts,
  queries: ImportQueries,
): Promise<Sifted> {
  const { source } = rows[0]!;
  const isExport = source === 'tallyline';
  const shelves = new KnownRows();
  const entries = new Map<Identity, StoredEntry>();
  const refunded = new Map<string, number>();
  const [first, last] = isExport ? ['', ''] : spanOf(rows);
  const earliest = rows.reduce((day, { formerDate = day }) => (formerDate < day ? formerDate : day), first);
  const range = originRange(source, earliest, last);
  const purchases = rows.flatMap(({ identity }) => identity.refundOf ?? []);
  for await (const entry of queries.withOrigins(book, range, 'refundOf', purchases)) {
    for (const { key, refundOf } of identitiesOf(entry, source)) {
      if (refundOf) refunded.set(refundOf, (refunded.get(refundOf) ?? 0) + amountInKey(key));
    }
  }
  let fresh = rows.flatMap((row) => withoutKnownRefunds(row, refunded));
  const keys: string[] = [];
  await inChunks(fresh, (row) => keys.push(row.identity.key, row.firstId ?? row.identity.key, ...formerKeysOf(row)));
  for await (const entry of queries.withOrigins(book, range, 'key', keys)) {
    for (const identity of identitiesOf(entry, source)) {
      shelves.add(identity);
      entries.set(identity, entry);
    }
  }
  for await (const id of queries.ownIds(book, isExport ? rows.flatMap(exportedIds) : [])) {
    shelves.add({ key: EXPORTED_ID_PREFIX + id.toHexString(), party: '', text: '' });
  }
  const known: Sifted['known'] = new Map();
  if (shelves.isEmpty) return { fresh, known };

  /** Rows are the same only within one account. An account that is not in the book yet may be one under another name. */
  const onItsAccount = (row: BillRow) => {
    const key = row.account?.isOwn && !isExport && accounts.own(row)?.key;
    return (identity: Identity): boolean => {
      const statedBy = entries.get(identity)?.statedBy ?? [];
      return !key || statedBy.length === 0 || statedBy.some((other) => book.accounts.current(other) === key);
    };
  };
  const isOfVersion1 = (identity: Identity): boolean => entries.has(identity) && !entries.get(identity)!.statedBy;
  const underKey = (row: BillRow, key: string, inScope: (known: Identity) => boolean): Identity | undefined =>
    shelves.takeSame({ ...row.identity, key }, inScope);
  const passes: ((row: BillRow) => Identity | undefined)[] = [
    (row) => shelves.takeTwin(row.identity, onItsAccount(row)),
    (row) => shelves.takeSame(row.identity, onItsAccount(row)),
    (row) => (row.firstId ? underKey(row, row.firstId, () => true) : undefined),
    (row) =>
      formerKeysOf(row).reduce<Identity | undefined>(
        (same, key) => same ?? underKey(row, key, isOfVersion1),
        undefined,
      ),
  ];
  for (const take of passes) {
    const left: BillRow[] = [];
    await inChunks(fresh, (row) => {
      const same = take(row);
      if (!same) left.push(row);
      else if (entries.has(same)) known.set(row, entries.get(same)!);
    });
    fresh = left;
  }
  return { fresh, known };
}

/** Version 0.1 misread some rows' direction or day. A refund that a row only implies had no key there. */
function formerKeysOf(row: BillRow): string[] {
  if (row.identity.refundOf) return [];
  const days = row.formerDate ? [row.date, row.formerDate] : [row.date];
  const keys = days.flatMap((date) => [true, false].map((isIncoming) => keyOf({ ...row, date, isIncoming })));
  return keys.filter((key) => key !== row.identity.key);
}

/** A refund with no row of its own is a running total, of which only the growth is new. */
const withoutKnownRefunds = (row: BillRow, refunded: Map<string, number>): BillRow | [] =>
  lessRefunded(row, refunded.get(row.identity.refundOf ?? '') ?? 0);

export function lessRefunded(row: BillRow, knownMinor: number): BillRow | [] {
  if (!knownMinor) return row;
  const rest = { ...row, amountMinor: row.amountMinor - knownMinor };
  return rest.amountMinor > 0 ? { ...rest, identity: { ...row.identity, key: keyOf(rest) } } : [];
}
