import { createHash } from 'node:crypto';
import type { ItemType } from '#ledger/api';
import { type Bill, type BillRow, inChunks } from '#ledger/bills';
import { Injectable } from '#toolkit';
import type { Book } from '../../core/book/book.js';
import type { Evidence } from '../../core/entry/evidence.js';
import { groupBy } from '../../core/group-by.js';
import { decide, reread } from '../../matching/corrections.js';
import type { Pair } from '../../matching/match.js';
import type { Payment } from '../../matching/payment.js';
import { Reconciler } from '../../matching/reconciler.js';
import { matchPayments, regroup, releaseUnpaired, type Revision } from '../../matching/regroup.js';
import { Vicinity } from '../../matching/vicinity.js';
import { applyRule, ruleFinder } from '../../rules/rule.js';
import { Rules } from '../../rules/rules.js';
import { ImportQueries } from './import-queries.js';
import { settleLateRefunds } from './late-refunds.js';
import { readNamedTransfers } from './named-transfers.js';
import { isMisread, move, place, withdraw } from './placements.js';
import { alsoStandFor, type Known, Opened, originsOf } from './provenance.js';
import { type AccountChoices, RowAccounts } from './row-accounts.js';
import { RowCategories } from './row-categories.js';
import { passThrough, RowEvidence } from './row-evidence.js';
import { exportedIds, type Sieve, sift, withoutRepeats } from './sift.js';

/** Each round matches the bill again. A pair that comes up later stays open as a review. */
const MAX_ANSWER_ROUNDS = 5;

export interface ImportChoices {
  accounts: AccountChoices;
  /** `mergeAll` also joins the pairs whose categories clash. */
  onMatch: 'auto' | 'keep' | 'merge' | 'mergeAll';
  mergeRows: Set<number>;
  keepRows: Set<number>;
  rowTypes: Map<number, ItemType>;
}

/** A pair that has a row of the bill as its first side. */
export interface RowPair extends Pair {
  row: BillRow;
  /** The call's own arguments settled it. */
  isChosen?: true;
}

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
    const { rows, fresh, known, renewed, movedFrom, ...counts } = await siftAll(bill, sieve);

    const categories = new RowCategories(book.categories);
    const merchants = new Set(fresh.map(({ merchant }) => merchant).filter(Boolean));
    for await (const last of this.queries.merchantCategories(book, [...merchants])) categories.learn(last);
    const periods = bill.parts.map(({ period }) => period && ([period.first, period.last] as [string, string]));
    const reader = new RowEvidence(book, accounts, categories, { digest: sieve.digest, periods });
    const unplaced = [...known].filter(([row, one]) => !place(row, one, accounts, reader));
    const evidence = await this.evidenceOf(fresh, reader, book, choices);
    for (const [row, earlier] of renewed) if (evidence.has(row)) evidence.get(row)!.row!.renews = earlier.evidence.id;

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

interface SiftedBill {
  rows: BillRow[];
  fresh: BillRow[];
  known: Map<BillRow, Known>;
  renewed: Map<BillRow, Known>;
  movedFrom: string[];
  merged: number;
  moved: number;
  withdrawn: number;
}

/** Finds the rows that are new, and makes the changes to the known ones that need no matching. */
async function siftAll(bill: Bill, sieve: Sieve): Promise<SiftedBill> {
  const { book, accounts } = sieve;
  const withdrawn = await withdraw(bill.withdrawn, sieve);
  const all: SiftedBill = {
    rows: [],
    fresh: [],
    known: new Map(),
    renewed: new Map(),
    movedFrom: [],
    merged: 0,
    moved: 0,
    withdrawn,
  };
  for (const ofSource of groupBy(bill.rows, ({ source }) => source).values()) {
    const rows = await withoutRepeats(ofSource, accounts);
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

/** Matches the payments. Where the call's arguments answer some pairs, it matches them again with those answers. */
async function matchAsChosen(
  payments: Payment[],
  fresh: Evidence[],
  rowOf: Map<Evidence, BillRow>,
  book: Book,
  choices: ImportChoices,
): Promise<{ revisions: Revision[]; pairs: RowPair[] }> {
  const kept = choices.onMatch === 'keep' ? fresh : [];
  for (const { row } of kept) row!.isKept = true;
  const isNew = new Set(fresh);
  const ofBill = (pairs: Pair[]): RowPair[] =>
    pairs.flatMap((pair) => {
      const [a, b] = pair.sides;
      const isFirst = isNew.has(a.evidence) || (!isNew.has(b.evidence) && rowOf.has(a.evidence));
      const sides: Pair['sides'] = isFirst ? [a, b] : [b, a];
      const row = rowOf.get(sides[0].evidence);
      const isNews = pair.doubt ?? (a.entryId !== b.entryId || (row && choices.keepRows.has(row.row)));
      return row && isNews ? { ...pair, sides, row } : [];
    });

  let matched = await matchPayments(payments, book);
  let chosen: RowPair[] = [];
  // Parting a pair brings up the next best, which `mergeRows` or `keepRows` may name too.
  for (let round = 0; round < MAX_ANSWER_ROUNDS; round++) {
    const given: ImportChoices = round === 0 ? choices : { ...choices, onMatch: 'auto' };
    const settled = ofBill(matched.pairs).flatMap((pair): RowPair | [] => {
      const answer = answerTo(pair, rowOf, given);
      if (answer) decide(pair.sides[0].evidence, pair.sides[1].evidence, answer);
      return answer ? { ...pair, isJoined: answer === 'same', isChosen: true } : [];
    });
    if (settled.length === 0) break;
    chosen = chosen.concat(settled);
    const answered = new Set(settled.map(({ sides }) => sides[0].entryId));
    for (const payment of payments) payment.isChanged ||= answered.has(payment.entryId);
    matched = await matchPayments(payments, book);
  }
  releaseUnpaired(kept, matched);
  return { revisions: await regroup(matched), pairs: [...chosen, ...ofBill(matched.pairs)] };
}

function answerTo(
  pair: RowPair,
  rowOf: Map<Evidence, BillRow>,
  choices: ImportChoices,
): 'same' | 'different' | undefined {
  const { onMatch, mergeRows, keepRows } = choices;
  const isIn = (rows: Set<number>): boolean =>
    pair.sides.some(({ evidence }) => rows.has(rowOf.get(evidence)?.row ?? 0));
  if (isIn(keepRows)) return 'different';
  if (!pair.doubt) return undefined;
  const isLikely = pair.isJoined || pair.doubt === 'kept' || (pair.doubt === 'account' && !pair.isTransfer);
  const isMerged = onMatch.startsWith('merge') && (isLikely || (onMatch === 'mergeAll' && pair.doubt === 'category'));
  return isMerged || isIn(mergeRows) ? 'same' : undefined;
}

async function digestOf({ rows }: Bill): Promise<string> {
  const hash = createHash('sha256');
  await inChunks(rows, ({ identity: { key, party, text } }) => hash.update(`${key} ${party} ${text}\n`));
  return hash.digest('base64url').slice(0, 11);
}

/** Most bills, and the book's export, put the newest row first. */
const oldestFirst = (rows: BillRow[]): BillRow[] => {
  const when = (row?: BillRow): string => `${row?.date} ${row?.identity.time ?? ''}`;
  return when(rows[0]) < when(rows.at(-1)) ? rows : rows.toReversed();
};
