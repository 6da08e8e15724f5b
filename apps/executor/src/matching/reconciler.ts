import { Injectable, InjectModel, type Model, Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Batch } from '../core/change/batch.js';
import { editing, type EntryEffect, recording } from '../core/change/entry-effects.js';
import { BY_DATE, ENTRY, type EntryQuery, factsOf, replacing, type StoredEntry } from '../core/entry/entry.js';
import { addDays } from '../wording/period.js';
import { BOOKING_DAYS, type Pair } from './match.js';
import { type Payment, paymentOf, typedEvidence } from './payment.js';
import { matchPayments, regroup, type Revision } from './regroup.js';
import { Vicinity } from './vicinity.js';

/** Nothing else runs while a batch is read. */
const CURSOR_BATCH = 1000;
const ROWS_PER_STEP = 2000;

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
   * Lets an entry that an undo sets back meet the rows that have come since. Gives the effects to commit in the place of
   * the undo's one.
   */
  async restore(
    book: Book,
    effect: EntryEffect,
    stored: StoredEntry,
    changeId: Types.ObjectId,
  ): Promise<EntryEffect[]> {
    const { key, before, after } = effect;
    if (!after || after.deleted) return [effect];
    const { effects } = await this.settle(
      book,
      [paymentOf({ ...stored, ...after, evidence: after.evidence ?? stored.evidence, reviews: after.reviews })],
      changeId,
    );
    const own = effects.find((one) => one.key === key);
    return [own ? { ...own, before } : effect, ...effects.filter((one) => one !== own)];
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
}

export async function settleAll(book: Book, payments: Payment[], changeId: Types.ObjectId): Promise<Settled> {
  const matched = await matchPayments(payments, book);
  const revisions = await regroup(matched);
  const changed = revisions.filter(({ isChanged }) => isChanged);
  for (const { content, isDeleted } of changed) if (!isDeleted) book.admit(content!.lines);
  const effects = changed.map((revision) =>
    revision.entry
      ? editing(revision.entry, changeId, changesOf(revision))
      : recording(revision.content!, changeId, { entryId: new Types.ObjectId(revision.entryId) }),
  );
  return { effects, revisions, pairs: matched.pairs };
}

/** An entry that has become part of another gives up its evidence. */
const changesOf = ({ entry, content, isDeleted }: Revision): Partial<StoredEntry> => ({
  ...replacing(content ?? factsOf(entry!)),
  deleted: Boolean(isDeleted),
});

/** Writes any number of revisions into a batch, where nobody sees them yet. */
export async function stageRevisions(
  batch: Batch,
  revisions: Revision[],
  progress?: (done: number, total: number) => void,
): Promise<void> {
  const changed = revisions.filter(({ isChanged }) => isChanged);
  for (let done = 0; done < changed.length;) {
    const part = changed.slice(done, (done += ROWS_PER_STEP));
    const added = part.flatMap(({ entry, entryId, content }) =>
      entry ? [] : { ...content!, entryId: new Types.ObjectId(entryId) },
    );
    await batch.add(added);
    await batch.replace(
      part.flatMap((revision) => (revision.entry ? { entry: revision.entry, changes: changesOf(revision) } : [])),
    );
    progress?.(Math.min(done, changed.length), changed.length);
  }
}

/** Puts the effect on one entry first, since a change is described by its first. */
export const ledBy = (entryId: string, effects: EntryEffect[]): EntryEffect[] =>
  effects.toSorted((a, b) => Number(b.key === entryId) - Number(a.key === entryId));
