import { inChunks } from '#ledger/bills';
import { Injectable, InjectModel, type Model, Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { extended } from '../core/book/part.js';
import type { Batch, NewEntry, Replacement } from '../core/change/batch.js';
import { editing, type EntryEffect, recording, takenOff } from '../core/change/entry-effects.js';
import {
  BY_DATE,
  BY_ID,
  ENTRY,
  type EntryQuery,
  factsOf,
  NEWEST_FIRST,
  presentIn,
  replacing,
  stateOf,
  type StoredEntry,
  visibleIn,
} from '../core/entry/entry.js';
import { groupBy } from '../core/group-by.js';
import { addDays } from '../wording/period.js';
import { BOOKING_DAYS, type Pair } from './match.js';
import { type Payment, paymentOf, typedEvidence } from './payment.js';
import { noteRepeats, questionsAbout, rowContent } from './questions.js';
import { matchPayments, regroup, type Revision } from './regroup.js';
import { Vicinity } from './vicinity.js';

/** Nothing else runs while a batch is read. */
const CURSOR_BATCH = 1000;
/** An undo or a merge is one transaction and one document, so it matches only so many entries anew. */
const MAX_REMATCHED = 2000;

/** What follows from a change to some payments. */
export interface Settled {
  effects: EntryEffect[];
  revisions: Revision[];
  pairs: Pair[];
}

/** Loads what some evidence can meet, and turns the matcher's result into writes. */
@Injectable()
export class Reconciler {
  constructor(@InjectModel(ENTRY) private readonly model: Model<StoredEntry>) {}

  /** The stored payments in a vicinity, followed by `known`. It is one query. */
  async withNeighbours(book: Book, known: Payment[], vicinity: Vicinity, only: EntryQuery = {}): Promise<Payment[]> {
    if (!vicinity.firstDay) return known;
    const ids = new Set(known.flatMap(({ entry, entryId }) => (entry ? entryId : [])));
    const found: Payment[] = [];
    // `find` would cast each amount.
    const entries: AsyncIterable<StoredEntry> = this.model
      .aggregate<StoredEntry>()
      .match({ ...vicinity.query(book), ...only })
      .hint(BY_DATE)
      .cursor({ batchSize: CURSOR_BATCH });
    for await (const entry of entries) {
      if (vicinity.has(entry) && !ids.has(entry.entryId.toHexString())) found.push(paymentOf(entry));
    }
    return [...found.reverse(), ...known];
  }

  /** What a few changed payments can meet, as they are now and as they were. No query is made past the book's last row. */
  async around(book: Book, changed: Payment[]): Promise<Payment[]> {
    const vicinity = new Vicinity();
    for (const { entry, evidence } of changed)
      for (const one of entry ? [{ facts: entry }, ...evidence] : evidence) vicinity.add(one);
    const areTyped = changed.every(({ evidence }) => evidence.every(({ row }) => !row));
    if (areTyped && (book.rowsUntil ?? '') < addDays(vicinity.firstDay!, BOOKING_DAYS[0])) return changed;
    // A new typed entry can take a row from another, and never give one to it.
    const onlyRows = areTyped && changed.every(({ entry }) => !entry);
    return this.withNeighbours(book, changed, vicinity, onlyRows ? { origins: { $exists: true } } : {});
  }

  /** Matches changed payments with their neighbours, as part of the change with this id. */
  async settle(book: Book, changed: Payment[], changeId: Types.ObjectId): Promise<Settled> {
    return settleAll(book, await this.around(book, changed), changeId);
  }

  /**
   * Matches anew what an undo sets back or takes away, since other entries and rows may have come meanwhile. Gives the
   * effects to commit in the place of the undo's.
   */
  async restore(book: Book, effects: EntryEffect[], changeId: Types.ObjectId): Promise<EntryEffect[]> {
    const byKey = new Map(effects.map((effect) => [effect.key, effect]));
    const $in = effects.map(({ key }) => new Types.ObjectId(key));
    const found = await this.model
      .find({ ...presentIn(book), entryId: { $in } })
      .hint(BY_ID)
      .lean();
    const stored = new Map(found.map((entry) => [entry.entryId.toHexString(), entry]));
    const payments = effects.map((effect) => {
      const cleared = Object.fromEntries(takenOff(effect).map((field) => [field, undefined]));
      return paymentOf({ ...stored.get(effect.key)!, ...cleared, ...(effect.after ?? { deleted: true }) });
    });
    for (const effect of (await this.settle(book, payments, changeId)).effects) {
      const { key } = effect;
      const own = byKey.get(key);
      byKey.set(key, own ? { ...effect, before: own.before && stateOf(stored.get(key)!) } : effect);
    }
    return [...byKey.values()];
  }

  /** The same for the entries that an import had changed. `book` is without that import already. */
  async restoreReplaced(book: Book, batchId: Types.ObjectId, changeId: Types.ObjectId): Promise<EntryEffect[]> {
    const payments = await this.newest({ ...visibleIn(book), replacedIn: { $eq: batchId, $nin: book.batches } });
    return payments.length > 0 ? (await this.settle(book, payments, changeId)).effects : [];
  }

  /** Opens a review for each payment that an account had, and so had the one that it has just been merged into. */
  async reviewMerge(book: Book, from: string, changeId: Types.ObjectId): Promise<EntryEffect[]> {
    if (!book.rowsUntil) return [];
    const { accounts } = book;
    const family = accounts.family(accounts.current(from));
    const isMoved = (key: string): boolean => accounts.mergePath(key).includes(from);
    const moved = await this.newest({ ...visibleIn(book), 'lines.account': { $in: family.filter(isMoved) } });
    const vicinity = new Vicinity();
    for (const one of moved.flatMap(({ evidence }) => evidence)) vicinity.add(one);
    const payments = await this.withNeighbours(book, moved, vicinity, { 'lines.account': { $in: family } });
    const stated = payments.flatMap(({ evidence }) => evidence).filter(({ row }) => row?.statedBy && !row.renews);
    for (const alike of groupBy(stated, rowContent).values()) {
      noteRepeats(alike, ({ statedBy }) => String(statedBy!.some(isMoved)));
    }
    const questions = [...(await questionsAbout(payments, book, 'always'))].slice(0, MAX_REMATCHED);
    return questions.map(([{ entry }, { reviews, rows }]) => {
      const evidence = entry!.evidence!.map((one, at) => (rows.has(at) ? { ...one, row: rows.get(at) } : one));
      return editing(entry!, changeId, { reviews, evidence });
    });
  }

  /** Lets a schedule's new entries meet the book's rows. Gives the effects to commit in the place of theirs. */
  async record(book: Book, recorded: EntryEffect[], changeId: Types.ObjectId): Promise<EntryEffect[]> {
    if (recorded.length === 0) return recorded;
    const fresh = recorded.map(({ key, after }) => ({
      entryId: key,
      evidence: [typedEvidence(key, factsOf(after!), book.me)],
    }));
    const payments = await this.around(book, fresh);
    if (payments.length === fresh.length) return recorded;
    const { effects } = await settleAll(book, payments, changeId);
    const byKey = new Map(effects.map((effect) => [effect.key, effect]));
    const own = recorded.map((effect) => ({ ...effect, after: byKey.get(effect.key)!.after }));
    for (const { key } of own) byKey.delete(key);
    return [...own, ...byKey.values()];
  }

  private async newest(query: EntryQuery): Promise<Payment[]> {
    const entries = await this.model.find(query).hint(BY_DATE).sort(NEWEST_FIRST).limit(MAX_REMATCHED).lean();
    return entries.reverse().map(paymentOf);
  }
}

export async function settleAll(book: Book, payments: Payment[], changeId: Types.ObjectId): Promise<Settled> {
  const matched = await matchPayments(payments, book);
  const revisions = await regroup(matched);
  const changed = revisions.filter(({ isChanged }) => isChanged);
  for (const { content, isDeleted } of changed) if (!isDeleted) book.admit(content!.lines);
  const effects = changed.map((revision) =>
    revision.entry
      ? editing(revision.entry, changeId, changesOf(revision))
      : recording(revision.content!, changeId, {
          entryId: new Types.ObjectId(revision.entryId),
          author: revision.evidence[0]!.author,
        }),
  );
  return { effects, revisions, pairs: matched.pairs };
}

/** An entry that has become part of another gives up its evidence. */
const changesOf = ({ entry, content, isDeleted }: Revision): Partial<StoredEntry> =>
  extended(replacing(content ?? factsOf(entry!)), { deleted: Boolean(isDeleted) });

/** Writes any number of revisions into a batch, where nobody sees them yet. */
export async function stageRevisions(
  batch: Batch,
  revisions: Revision[],
  progress?: (done: number, total: number) => void,
): Promise<void> {
  const changed = revisions.filter(({ isChanged }) => isChanged);
  const [added, replaced]: [NewEntry[], Replacement[]] = [[], []];
  await inChunks(changed, (revision) => {
    const { entry, entryId, content } = revision;
    if (entry) replaced.push({ entry, changes: changesOf(revision) });
    else added.push(extended(content!, { entryId: new Types.ObjectId(entryId) }));
  });
  const before = batch.count;
  const onProgress = (): void => progress?.(batch.count - before, changed.length);
  await batch.add(added, onProgress);
  await batch.replace(replaced, onProgress);
}

/** Puts the effect on one entry first, since a change is described by its first. */
export const ledBy = (entryId: string, effects: EntryEffect[]): EntryEffect[] =>
  effects.toSorted((a, b) => Number(b.key === entryId) - Number(a.key === entryId));
