import { type Bill, type BillRow, inChunks } from '#ledger/bills';
import { Injectable } from '#toolkit';
import type { Book } from '../../core/book/book.js';
import type { Evidence } from '../../core/entry/evidence.js';
import { reread } from '../../matching/corrections.js';
import type { Payment } from '../../matching/payment.js';
import { Reconciler } from '../../matching/reconciler.js';
import type { Revision } from '../../matching/regroup.js';
import { Vicinity } from '../../matching/vicinity.js';
import { applyRule, ruleFinder } from '../../rules/rule.js';
import { Rules } from '../../rules/rules.js';
import { type ImportChoices, matchAsChosen, type RowPair } from './chosen-pairs.js';
import { ImportQueries } from './import-queries.js';
import { readNamedTransfers } from './named-transfers.js';
import { isMisread, place } from './placements.js';
import { Opened } from './provenance.js';
import { RowAccounts } from './row-accounts.js';
import { RowCategories } from './row-categories.js';
import { passThrough, RowEvidence } from './row-evidence.js';
import { digestOf, siftBill } from './sift-bill.js';
import { exportedIds, type Sieve } from './sift.js';

export interface ImportPlan {
  accounts: RowAccounts;
  /** The bill's rows, each once however many sheets have it. */
  rows: BillRow[];
  /** The bill's row for each of its evidence, new or known. */
  rowOf: Map<Evidence, BillRow>;
  revisions: Revision[];
  /** The new entries that are made of the bill's rows, oldest first. */
  additions: Revision[];
  pairs: RowPair[];
  /** How many rows became part of another entry. */
  merged: number;
  placed: number;
  withdrawn: number;
  /** Known rows whose entries were misread, and stay so. */
  misread: number;
  movedFrom: string[];
  /** Where an entry would have been matched with the bill. */
  vicinity: Vicinity;
}

/** Decides what a bill does to a book. It stores nothing, so a dry run and a preview count as the import will. */
@Injectable()
export class ImportPlanner {
  constructor(
    private readonly queries: ImportQueries,
    private readonly reconciler: Reconciler,
    private readonly rules: Rules,
  ) {}

  async plan(bill: Bill, book: Book, choices: ImportChoices): Promise<ImportPlan> {
    const accounts = new RowAccounts(book, choices.accounts);
    const sieve = { book, accounts, queries: this.queries, opened: new Opened(), digest: await digestOf(bill) };
    const { rows, fresh, known, renewed, renewing, movedFrom, ...counts } = await siftBill(bill, sieve);

    const categories = new RowCategories(book.categories);
    const merchants = new Set(fresh.map(({ merchant }) => merchant).filter(Boolean));
    for await (const last of this.queries.merchantCategories(book, [...merchants])) categories.learn(last);
    const periods = bill.parts.map(({ period }) => period && ([period.first, period.last] as [string, string]));
    const reader = new RowEvidence(book, accounts, categories, { digest: sieve.digest, periods });
    const unplaced = [...known].filter(([row, one]) => !place(row, one, accounts, reader));
    const evidence = await this.evidenceOf(fresh, reader, book, choices);
    for (const [row, earlier] of renewed) if (evidence.has(row)) evidence.get(row)!.row!.renews = earlier.evidence.id;
    for (const [row, first] of renewing) {
      if (evidence.has(row)) evidence.get(row)!.row!.renews ??= (evidence.get(first) ?? known.get(first)?.evidence)?.id;
    }

    const rowOf = new Map([...evidence].map(([row, one]) => [one, row]));
    for (const [row, one] of known) rowOf.set(one.evidence, row);
    const hasChoices = choices.onMatch.startsWith('merge') || choices.mergeRows.size + choices.keepRows.size > 0;
    const open = [...known.values()].filter(
      ({ payment, evidence: { row } }) => hasChoices || payment.entry!.reviews || row?.isKept,
    );
    const revisited = [...open, ...renewed.values()].map(({ payment }) => payment);
    const { payments, vicinity } = await this.paymentsOf(bill, [...evidence.values()], revisited, sieve);
    const { revisions, pairs } = await matchAsChosen(payments, [...evidence.values()], rowOf, book, choices);
    const isNew = new Set(evidence.values());
    const additions = revisions.filter(
      (revision) => !revision.entry && revision.evidence.every((one) => isNew.has(one)),
    );
    const rejoined = pairs.filter(({ isChosen, isJoined, row }) => isChosen && isJoined && known.has(row));
    return {
      ...{ accounts, rows, rowOf, revisions, additions, pairs, movedFrom, vicinity },
      merged: counts.merged + fresh.length - additions.length + rejoined.length,
      placed: counts.moved + known.size - unplaced.length,
      withdrawn: counts.withdrawn,
      misread: unplaced.filter(([row, one]) => isMisread(row, one)).length,
    };
  }

  /** The user's word on a row outranks an account that it names, which outranks a rule. */
  private async evidenceOf(
    rows: BillRow[],
    reader: RowEvidence,
    book: Book,
    { rowTypes }: ImportChoices,
  ): Promise<Map<BillRow, Evidence>> {
    const read = new Map<BillRow, Evidence>();
    const inOrder = oldestFirst(rows);
    await inChunks(inOrder, (row) => row.type === 'refund' || read.set(row, reader.of(row)));
    const evidence = new Map<BillRow, Evidence>();
    await inChunks(inOrder, (row) => evidence.set(row, read.get(row) ?? reader.of(row)));
    reader.noteWalletAccounts();
    passThrough(evidence);
    readNamedTransfers(evidence, book);
    const ruleOf = ruleFinder(await this.rules.all(book), book);
    // A fee or a refund that a row implies has that row's number, and keeps its own type.
    const firstRows = new Map(
      rows
        .filter(({ row }) => rowTypes.has(row))
        .reverse()
        .map((row) => [row.row, row]),
    );
    await inChunks([...evidence], ([row, one]) => {
      const type = firstRows.get(row.row) === row && rowTypes.get(row.row);
      const rule = !type && one.row!.kind !== 'app' && ruleOf(one);
      if (rule) applyRule(one, rule, book);
      if (type && type !== one.facts.type) reread(one, type, {});
      if (type) one.isSettled = true;
    });
    return evidence;
  }

  /** The new rows, and all that is stored near them or near a known row that may be paired anew. */
  private async paymentsOf(
    bill: Bill,
    fresh: Evidence[],
    revisited: Payment[],
    { book, opened }: Sieve,
  ): Promise<{ payments: Payment[]; vicinity: Vicinity }> {
    const stored = [...new Set([...opened.all.filter(({ isChanged }) => isChanged), ...revisited])];
    const vicinity = new Vicinity();
    await inChunks([...fresh, ...stored.flatMap(({ evidence }) => evidence)], (one) => vicinity.add(one));
    const inBill = new Set(bill.kind === 'tallyline' ? bill.rows.flatMap(exportedIds) : []);
    const near = await this.reconciler.withNeighbours(book, stored, vicinity);
    // A known row is the very evidence that was looked up, so that the report can tell its row.
    const payments = near
      .filter(({ entryId }) => !inBill.has(entryId))
      .map((payment) => opened.find(payment.entryId) ?? payment);
    return { payments: [...payments, ...fresh.map((one) => ({ entryId: one.id, evidence: [one] }))], vicinity };
  }
}

/** Most bills, and the book's export, put the newest row first. */
const oldestFirst = (rows: BillRow[]): BillRow[] => {
  const when = (row?: BillRow): string => `${row?.date} ${row?.identity.time ?? ''}`;
  return when(rows[0]) < when(rows.at(-1)) ? rows : rows.toReversed();
};
