import { type Bill, type BillRow, inChunks } from '#ledger/bills';
import type { ItemType } from '#ledger/api';
import { Injectable } from '#toolkit';
import type { Book } from '../../core/book/book.js';
import { Entries } from '../../core/entry/entries.js';
import { type EntryQuery, type StoredEntry, visibleIn } from '../../core/entry/entry.js';
import { originRange } from '../../core/entry/origin.js';
import { groupBy } from '../../summary/totals.js';
import { addDays } from '../../wording/period.js';
import { ImportQueries } from './import-queries.js';
import { settleLateRefunds } from './late-refunds.js';
import { LIKENESS, likenessOf, possibleDuplicatesOf, twinsOf } from './matches.js';
import { isLastOfBatch, spanOf } from './provenance.js';
import { mayHaveOtherSide, TRANSFER_DAYS, withNamedTransfers, withOtherSides } from './own-transfers.js';
import { type AccountChoices, RowAccounts } from './row-accounts.js';
import { RowCategories } from './row-categories.js';
import { exportedIds, sift } from './sift.js';
import { stretchesOf } from './stretches.js';

export interface Pair {
  row: BillRow;
  entry: StoredEntry;
}

/** A row, and an entry from elsewhere that may be the same payment. */
export interface Match extends Pair {
  /** The row's own entry, where an earlier import kept both. */
  imported?: StoredEntry;
  isLikely: boolean;
  isMerged: boolean;
}

export interface ImportChoices {
  accounts: AccountChoices;
  /** `fitting` leaves out the pairs whose categories clash. */
  merge: 'none' | 'fitting' | 'all';
  mergeRows: Set<number>;
  rowTypes: Map<number, ItemType>;
}

export interface ImportPlan {
  accounts: RowAccounts;
  categories: RowCategories;
  /** The rows to add, oldest first, each with its category's key. */
  additions: { row: BillRow; category: string }[];
  duplicates: number;
  matches: Match[];
  /** Rows that are merged unasked. */
  twins: Pair[];
  /** Known rows whose entries go onto their account. */
  placements: Pair[];
  /** Entries that the bill shows to be one side of a transfer. */
  transfers: StoredEntry[];
  /** Known rows whose entries were misread, and stay so. */
  misread: number;
}

/** Decides what a bill does to a book. It stores nothing, so a dry run and a preview count as the import will. */
@Injectable()
export class ImportPlanner {
  constructor(
    private readonly queries: ImportQueries,
    private readonly entries: Entries,
  ) {}

  async plan(bill: Bill, book: Book, choices: ImportChoices): Promise<ImportPlan> {
    const accounts = new RowAccounts(book, choices.accounts);
    const { fresh, known, twins } = await this.sift(bill.rows, book, accounts, choices);
    const standing = new Map([...known].filter(([row, entry]) => standsAsImported(entry, row)));
    const elsewhere = await this.entriesFromElsewhere(bill.rows, [...fresh, ...standing.keys()], book);

    const sure = await twinsOf(fresh, elsewhere, book, accounts);
    const { rows, transfers } = await this.withTransfers(
      fresh.filter((row) => !sure.has(row)),
      book,
      accounts,
      choices,
    );
    const taken = new Set([...sure.values(), ...transfers].map(({ _id }) => _id.toHexString()));

    const free = elsewhere.filter(({ _id }) => !taken.has(_id.toHexString()));
    const pairs = await possibleDuplicatesOf([...rows, ...standing.keys()], free, book, accounts);
    const matches = [...pairs].map(([row, entry]) => toMatch({ row, entry }, standing.get(row), book, choices));
    const merged = new Set(matches.filter(({ isMerged }) => isMerged).map(({ row }) => row));

    const unplaced = pairsIn(known).filter(({ row, entry }) => !merged.has(row) && isOnNoAccount(entry));
    const placements = unplaced.filter(({ row, entry }) => {
      const target = accounts.own(row);
      return target && (!target.isNew || accounts.areChosen) && entry.currency === row.currency;
    });
    const categories = new RowCategories(book.categories);
    const additions = await this.withCategories(
      rows.filter((row) => !merged.has(row)),
      categories,
      book,
    );
    return {
      accounts,
      categories,
      additions,
      duplicates: bill.rows.length - additions.length,
      matches: matches.sort((a, b) => a.row.row - b.row.row),
      twins: [...twins, ...pairsIn(sure)],
      placements,
      transfers,
      misread: unplaced.filter(isMisread).length - placements.filter(isMisread).length,
    };
  }

  private async sift(
    all: BillRow[],
    book: Book,
    accounts: RowAccounts,
    { rowTypes }: ImportChoices,
  ): Promise<{ fresh: BillRow[]; known: Map<BillRow, StoredEntry>; twins: Pair[] }> {
    const parts = [];
    for (const rows of groupBy(all, ({ source }) => source).values()) {
      const { fresh, known } = await sift(rows, book, accounts, this.queries);
      parts.push({ known, ...(await settleLateRefunds(fresh, spanOf(rows), book, this.queries)) });
    }
    return {
      fresh: withTypes(
        parts.flatMap(({ rows }) => rows),
        rowTypes,
      ),
      known: new Map(parts.flatMap(({ known }) => [...known])),
      twins: parts.flatMap(({ twins }) => pairsIn(twins)),
    };
  }

  private async withTransfers(
    fresh: BillRow[],
    book: Book,
    accounts: RowAccounts,
    { rowTypes }: ImportChoices,
  ): ReturnType<typeof withOtherSides> {
    const rows = withNamedTransfers(fresh, book, accounts);
    const open = rows.filter((row) => mayHaveOtherSide(row) && accounts.own(row));
    if (open.length === 0 || book.accounts.all.length === 0) return { rows, transfers: [] };
    const amounts = [...new Set(open.map(({ amountMinor }) => amountMinor))];
    const query = {
      ...around(open, TRANSFER_DAYS, book),
      amountMinor: { $in: amounts },
      'lines.account': { $exists: true },
    };
    const found = await withOtherSides(rows, await all(this.entries.stream(query)), book, accounts);
    return { ...found, rows: withTypes(found.rows, rowTypes) };
  }

  /** What was typed, or came from other sources, with the amount of an `open` row and within a day of it. */
  private async entriesFromElsewhere(rows: BillRow[], open: BillRow[], book: Book): Promise<StoredEntry[]> {
    const sources = [...new Set(rows.map(({ source }) => source))];
    const $nor = sources.map((source) => ({ origins: { $elemMatch: originRange(source, '', '') } }));
    if (open.length === 0 || !(await this.entries.any({ ...around(open, 1, book), $nor }))) return [];
    const inBill = new Set(sources.includes('tallyline') ? rows.flatMap(exportedIds) : []);
    const entries = await all(this.queries.withAmounts({ ...visibleIn(book), $nor }, await stretchesOf(open)));
    return entries.filter(({ entryId }) => !inBill.has(entryId.toHexString()));
  }

  private async withCategories(
    rows: BillRow[],
    categories: RowCategories,
    book: Book,
  ): Promise<ImportPlan['additions']> {
    const merchants = new Set(rows.map(({ merchant }) => merchant).filter(Boolean));
    for await (const last of this.queries.merchantCategories(book, [...merchants])) categories.learn(last);
    const additions = oldestFirst(rows).map((row) => ({ row, category: '' }));
    for (const refunds of [false, true]) {
      await inChunks(additions, (addition) => {
        if ((addition.row.type === 'refund') === refunds) addition.category = categories.of(addition.row);
      });
    }
    return additions;
  }
}

const pairsIn = (pairs: Iterable<[BillRow, StoredEntry]>): Pair[] => [...pairs].map(([row, entry]) => ({ row, entry }));

async function all(found: AsyncIterable<StoredEntry>): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  for await (const entry of found) entries.push(entry);
  return entries;
}

function around(rows: BillRow[], days: number, book: Book): EntryQuery {
  const [first, last] = spanOf(rows);
  return { ...visibleIn(book), date: { $gte: addDays(first, -days), $lte: addDays(last, days) } };
}

function toMatch({ row, entry }: Pair, imported: StoredEntry | undefined, book: Book, choices: ImportChoices): Match {
  const likeness = likenessOf(row, entry, book);
  const isAsked = choices.merge === 'all' || (choices.merge === 'fitting' && likeness !== LIKENESS.clash);
  return {
    row,
    entry,
    imported,
    isLikely: likeness > LIKENESS.unknown,
    isMerged: isAsked || choices.mergeRows.has(row.row),
  };
}

/** A transfer keeps the row's direction. A fee or a refund that a row implies follows it, and keeps its own type. */
function withTypes(rows: BillRow[], types: ImportChoices['rowTypes']): BillRow[] {
  const left = new Map(types);
  return rows.map((row) => {
    const type = left.get(row.row);
    if (!type || !left.delete(row.row)) return row;
    const isIncoming = type === 'transfer' ? row.isIncoming : type !== 'expense';
    const isTransfer = type === 'transfer';
    const [other, splits] = isTransfer ? [row.other, undefined] : [undefined, row.splits];
    return { ...row, type, isIncoming, other, splits, doubt: undefined, mayBeTransfer: undefined };
  });
}

/** Most bills, and the book's export, put the newest row first. */
const oldestFirst = (rows: BillRow[]): BillRow[] => {
  const when = (row?: BillRow): string => `${row?.date} ${row?.identity.time ?? ''}`;
  return when(rows[0]) < when(rows.at(-1)) ? rows : rows.toReversed();
};

const standsAsImported = (entry: StoredEntry, row: BillRow): boolean =>
  isLastOfBatch(entry) &&
  entry.source === row.source &&
  entry.origins?.length === 1 &&
  entry.amountMinor === row.amountMinor;

const isOnNoAccount = ({ deleted, lines }: StoredEntry): boolean =>
  !deleted && !lines[0]!.account && !(lines.length === 2 && lines[1]!.account);

/** Whether version 0.1 read the row another way, and nobody has mended its entry. */
export const isMisread = ({ row, entry }: Pair): boolean =>
  !entry.statedBy && standsAsImported(entry, row) && (entry.type !== row.type || entry.date !== row.date);
