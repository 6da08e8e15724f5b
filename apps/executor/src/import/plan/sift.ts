import {
  amountInKey,
  type BillRow,
  EXPORTED_ID_PREFIX,
  type FormerIdentity,
  type Identity,
  inChunks,
  keyOf,
} from '#ledger/bills';
import type { Book } from '../../core/book/book.js';
import { originRange } from '../../core/entry/origin.js';
import { groupBy } from '../../core/group-by.js';
import type { ImportQueries } from './import-queries.js';
import { KnownRows, type Scope } from './known-rows.js';
import { identitiesOf, type Known, type Opened, spanOf } from './provenance.js';
import type { RowAccounts } from './row-accounts.js';

export interface Sifted {
  fresh: BillRow[];
  /** The rows that an earlier import brought in. */
  known: Map<BillRow, Known>;
  /** Fresh rows that differ only in the bank's id from a known one which this bill lacks. */
  renewed: Map<BillRow, Known>;
  /** The account that the whole bill went to before, where the user has now given another. */
  movedFrom?: string;
}

export interface Sieve {
  book: Book;
  accounts: RowAccounts;
  queries: ImportQueries;
  opened: Opened;
  /** Of the bill's rows. */
  digest: string;
}

const EXPORTED_ID = new RegExp(`^${EXPORTED_ID_PREFIX}([0-9a-f]{24})$`);
const DAY_LENGTH = 'YYYY-MM-DD'.length;

/** The ids that an export's row has had. */
export const exportedIds = ({ identity, firstId = '' }: BillRow): string[] =>
  [identity.key, firstId].flatMap((id) => EXPORTED_ID.exec(id)?.[1] ?? []);

/**
 * One source's rows, without those that an earlier sheet or file of the upload has too. `renewing` gains the rows that
 * differ from an earlier one only in the bank's id.
 */
export async function withoutRepeats(
  rows: BillRow[],
  accounts: RowAccounts,
  renewing: Map<BillRow, BillRow>,
): Promise<BillRow[]> {
  const parts = [...groupBy(rows, ({ part }) => String(part)).values()];
  if (parts.length === 1) return rows;
  const shelves = new KnownRows();
  const kept = new Map<Identity, BillRow>();
  for (const part of parts) {
    const onItsAccount =
      (row: BillRow): Scope =>
      (other) =>
        accounts.own(kept.get(other)!)?.name === accounts.own(row)?.name;
    const unlike = await without(part, (row) => shelves.takeTwin(row.identity, onItsAccount(row)));
    const fresh = await without(unlike, (row) => shelves.takeSame(row.identity, onItsAccount(row)));
    await inChunks(fresh, (row) => {
      const first = shelves.takeRenewed(row.identity, onItsAccount(row));
      if (first) renewing.set(row, kept.get(first)!);
      kept.set(row.identity, row);
    });
    shelves.restock();
    await inChunks(fresh, (row) => renewing.has(row) || shelves.add(row.identity));
  }
  return [...kept.values()];
}

/** Parts one source's rows into new ones and known ones. */
export async function sift(rows: BillRow[], sieve: Sieve): Promise<Sifted> {
  const { book, accounts } = sieve;
  const { candidates, shelves, stored } = await lookUp(rows, sieve);
  const sifted: Sifted = { fresh: candidates, known: new Map(), renewed: new Map() };
  if (shelves.isEmpty) return sifted;

  const statedBy = (identity: Identity): string[] =>
    stored.get(identity)?.evidence.row?.statedBy?.map((key) => book.accounts.current(key)) ?? [];
  const onItsAccount =
    (row: BillRow): Scope =>
    (identity) => {
      const target = row.account?.isOwn && accounts.own(row);
      const keys = statedBy(identity);
      return !target || keys.length === 0 || keys.some((key) => accounts.mayBe(target, key));
    };
  const shared = new Map<string, Identity | undefined>();
  const takeFormer = (row: BillRow, former: FormerIdentity, formats: number[]): Identity | undefined => {
    const label = former.isShared && JSON.stringify(former);
    const isOld: Scope = (identity) =>
      formats.includes(stored.get(identity)?.evidence.row?.format ?? 0) && onItsAccount(row)(identity);
    const same = (label && shared.get(label)) || shelves.takeSame(former, isOld);
    if (label) shared.set(label, same);
    return same;
  };
  const firstOf = (all: FormerIdentity[], take: (one: FormerIdentity) => Identity | undefined): Identity | undefined =>
    all.reduce<Identity | undefined>((same, one) => same ?? take(one), undefined);
  const passes: ((row: BillRow) => Identity | undefined)[] = [
    (row) => shelves.takeTwin(row.identity, onItsAccount(row)),
    (row) => shelves.takeSame(row.identity, onItsAccount(row)),
    (row) => (row.firstId ? shelves.takeSame({ ...row.identity, key: row.firstId }, () => true) : undefined),
    (row) => firstOf(row.formerly ?? [], (former) => takeFormer(row, former, [1, 2])),
    (row) => firstOf(reversedIdentities(row), (former) => takeFormer(row, former, [1])),
  ];
  for (const take of passes) {
    sifted.fresh = await without(sifted.fresh, (row) => {
      const same = take(row);
      if (same && stored.has(same)) sifted.known.set(row, stored.get(same)!);
      return same;
    });
  }
  if (sifted.fresh.length === 0) return sifted;

  // A payment that came under several ids is renewed by one row at most.
  const claimed = new Set([...sifted.known.values()].map(({ payment }) => payment));
  await inChunks(sifted.fresh, (row) => {
    const old = shelves.takeRenewed(
      row.identity,
      (one) => !claimed.has(stored.get(one)!.payment) && onItsAccount(row)(one),
    );
    if (!old) return;
    sifted.renewed.set(row, stored.get(old)!);
    claimed.add(stored.get(old)!.payment);
  });

  const hasOwnRows = [...sifted.known.keys(), ...sifted.renewed.keys()].some(({ account }) => account?.isOwn);
  if (!accounts.areChosen || hasOwnRows) return sifted;
  const before = sifted.fresh.map(
    (row) => row.account?.isOwn && shelves.takeSame(row.identity, (one) => stored.has(one)),
  );
  if (!before.every((one) => one !== undefined)) return sifted;
  const [from] = statedBy(before[0]!);
  const oldRows = before.map((one) => stored.get(one)!.evidence.row);
  // One account's fee may be another's too, so it must be the very bill. Earlier releases did not note that.
  const isSameBill = oldRows.some((row) => row?.bill === sieve.digest || (row?.format && before.length > 1));
  const isOfOneAccount = before.every((one) => statedBy(one).includes(from!));
  const targets = new Set(sifted.fresh.map((row) => accounts.own(row)));
  if (
    !from ||
    !isSameBill ||
    !isOfOneAccount ||
    targets.size > 1 ||
    [...targets][0]?.currency !== book.accounts.of(from).currency
  )
    return sifted;
  for (const [at, row] of sifted.fresh.entries()) sifted.known.set(row, stored.get(before[at]!)!);
  return { ...sifted, fresh: [], movedFrom: from };
}

/** Loads the stored rows that have the key of one of these, now or in an earlier release. */
async function lookUp(
  rows: BillRow[],
  { book, queries, opened }: Sieve,
): Promise<{ candidates: BillRow[]; shelves: KnownRows; stored: Map<Identity, Known> }> {
  const { source } = rows[0]!;
  const isExport = source === 'tallyline';
  const days = rows.flatMap(({ identity, formerly = [] }) =>
    [identity, ...formerly].map(({ key }) => key.slice(0, DAY_LENGTH)),
  );
  const range = isExport ? originRange(source, '', '') : originRange(source, ...spanOf(days));

  const refunded = new Map<string, number>();
  const purchases = rows.flatMap(({ identity }) => identity.refundOf ?? []);
  for await (const entry of queries.withOrigins(book, range, 'refundOf', purchases)) {
    for (const { key, refundOf } of identitiesOf(entry, source)) {
      if (refundOf) refunded.set(refundOf, (refunded.get(refundOf) ?? 0) + amountInKey(key));
    }
  }
  // A refund with no row of its own is a running total, of which only the growth is new.
  const candidates = rows.flatMap((row) => lessRefunded(row, refunded.get(row.identity.refundOf ?? '') ?? 0));

  const [shelves, stored] = [new KnownRows(), new Map<Identity, Known>()];
  const keys: string[] = [];
  await inChunks((await queries.hasOrigin(book, range)) ? candidates : [], (row) => {
    const identities = [row.identity, ...(row.formerly ?? []), ...reversedIdentities(row)];
    keys.push(...identities.map(({ key }) => key), ...(row.firstId ? [row.firstId] : []));
  });
  for await (const entry of queries.withOrigins(book, range, 'key', keys)) {
    for (const known of opened.rowsOf(entry, source)) {
      shelves.add(known.identity);
      stored.set(known.identity, known);
    }
  }
  for await (const id of queries.ownIds(book, isExport ? rows.flatMap(exportedIds) : [])) {
    shelves.add({ key: EXPORTED_ID_PREFIX + id.toHexString(), party: '', text: '' });
  }
  return { candidates, shelves, stored };
}

async function without(rows: BillRow[], isTaken: (row: BillRow) => unknown): Promise<BillRow[]> {
  const left: BillRow[] = [];
  await inChunks(rows, (row) => isTaken(row) || left.push(row));
  return left;
}

/** Version 0.1 misread some rows' direction. A refund that a row only implies had no key there. */
function reversedIdentities({ identity, formerly = [], source }: BillRow): Identity[] {
  if (identity.refundOf || source === 'tallyline') return [];
  return [identity, ...formerly].map(({ key, ...rest }) => ({
    ...rest,
    key: key.slice(0, DAY_LENGTH) + (key[DAY_LENGTH] === '+' ? '-' : '+') + key.slice(DAY_LENGTH + 1),
  }));
}

export function lessRefunded(row: BillRow, knownMinor: number): BillRow | [] {
  if (!knownMinor) return row;
  const rest = { ...row, amountMinor: row.amountMinor - knownMinor };
  return rest.amountMinor > 0 ? { ...rest, identity: { ...row.identity, key: keyOf(rest) } } : [];
}
