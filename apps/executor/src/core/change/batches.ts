import { inLanguage } from '#contracts';
import type { ChangeKind } from '#ledger/api';
import { Every, Injectable, InjectModel, type Model, StageAgain, type Tick, type Types } from '#toolkit';
import { bookIsFull } from '../../wording/refusals.js';
import type { Book } from '../book/book.js';
import type { Effect, Keyed } from '../book/part.js';
import { ENTRY, type EntryFacts, type StoredEntry } from '../entry/entry.js';
import type { Stamp } from '../entry/stamp.js';
import { BATCH_EFFECT, BatchEffects, UNPUBLISHED, type Unpublished } from './batch-effects.js';
import { Batch } from './batch.js';
import { ChangeLog } from './change-log.js';
import type { Cause } from './change.js';
import { ENTRY_EFFECT, type EntryEffect } from './entry-effects.js';

/** Each query of entries carries the ids of the published batches. This is one a day for 27 years. */
const MAX_BATCHES = 10_000;
/** Past the time limit of any tool that stages. */
const ABANDONED_AFTER_MS = 15 * 60_000;
const SWEEP_MS = 5000;

export interface Staged<Report> {
  batch: Batch;
  report: Report;
}

export interface Publication {
  kind: ChangeKind;
  label: string;
  /** Any that go with the batch. */
  effects?: Effect[];
  /** Whether an entry that was written after the change stamped `since` should have been matched with the batch. */
  missed?: { since?: Stamp; isNear(entry: EntryFacts): boolean };
}

/** One delivery of a call. Any `Call` is one. */
interface Delivery extends Cause {
  signal: AbortSignal;
}

/** Changes to many entries: staged at leisure, then published by one small write. */
@Injectable()
export class Batches {
  private readonly lastStaged = new WeakMap<Delivery, Batch>();

  constructor(
    @InjectModel(UNPUBLISHED) private readonly unpublished: Model<Unpublished>,
    @InjectModel(ENTRY) private readonly entries: Model<StoredEntry>,
    private readonly effects: BatchEffects,
    private readonly changeLog: ChangeLog,
  ) {}

  /** For a `@Stage` method. Each delivery of a call fills a batch of its own, so two at once never mix their rows. */
  async stage<Report>(book: Book, call: Delivery, fill: (batch: Batch) => Promise<Report>): Promise<Staged<Report>> {
    const overtakenBatch = this.lastStaged.get(call);
    if (overtakenBatch) await this.discard(overtakenBatch.id);
    const batch = new Batch(book, this.entries, call.signal);
    this.lastStaged.set(call, batch);
    await this.unpublished.create({ _id: batch.id, bookId: book.id, state: 'staging', since: new Date() });
    try {
      const report = await fill(batch);
      // The book may have been erased meanwhile, and then no record is left for the sweep to find these rows by.
      if (!(await this.unpublished.exists({ _id: batch.id }))) throw overtaken(book);
      return { batch, report };
    } catch (error) {
      await this.remove(batch.id);
      throw error;
    }
  }

  /**
   * For the tool itself, with the book as it is now. Where that has moved under the batch, the toolkit stages it again.
   * Gives the `changeId`.
   */
  async publish(
    batch: Batch,
    book: Book,
    cause: Cause,
    { kind, label, effects = [], missed }: Publication,
  ): Promise<string> {
    if (book.batches.length >= MAX_BATCHES) {
      throw bookIsFull(book.locale, MAX_BATCHES, ['次导入和批量修改', 'imports and moves']);
    }
    if (!book.id.equals(batch.book.id) || (await this.effects.isStale(book, batch.id, batch.book.seq))) {
      throw overtaken(book);
    }
    if (missed && (await this.writtenSince(book, missed.since)).some(missed.isNear)) throw overtaken(book);
    for (const effect of batch.book.effects as Effect<Keyed>[]) {
      const part = book.parts.find((candidate) => candidate.kind === effect.kind)!;
      if (!part.has(effect.key, effect.before)) throw overtaken(book);
      part.put(effect.key, effect.after, effect);
    }
    if (!book.sound) throw overtaken(book);
    const own = { kind: BATCH_EFFECT, key: batch.id.toHexString(), before: null, after: { count: batch.count, label } };
    return this.changeLog.commit(book, cause, { _id: batch.id, kind, effects: [own, ...effects] });
  }

  /** Removes what killed and refused calls had staged, and undone batches that can no longer be redone. */
  @Every(SWEEP_MS)
  async sweep({ now }: Pick<Tick, 'now'>): Promise<void> {
    const abandoned = { state: 'staging', since: { $lt: new Date(now.getTime() - ABANDONED_AFTER_MS) } } as const;
    const found = await this.unpublished.find({ $or: [abandoned, { state: 'discarded' }] }).lean();
    for (const { _id } of found) await this.discard(_id);
  }

  private async writtenSince(book: Book, since?: Stamp): Promise<EntryFacts[]> {
    const changes = await this.changeLog.list(book, since ? { stamp: { $gt: since } } : {});
    const effects = changes.flatMap((change) => change.effects).filter(({ kind }) => kind === ENTRY_EFFECT);
    return (effects as EntryEffect[]).flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  }

  private async discard(_id: Types.ObjectId): Promise<void> {
    const unwanted = { _id, state: { $in: ['staging', 'discarded'] as Unpublished['state'][] } };
    const { matchedCount } = await this.unpublished.updateOne(unwanted, { $set: { state: 'discarded' } });
    if (matchedCount) await this.remove(_id);
  }

  /**
   * The batch's id stays in the `replacedIn` of other versions, where it means nothing. Taking it out would move them
   * backwards in the index, past any scan that is under way.
   */
  private async remove(batchId: Types.ObjectId): Promise<void> {
    await this.entries.deleteMany({ batchId });
    await this.unpublished.deleteOne({ _id: batchId });
  }
}

const overtaken = ({ locale }: Book): StageAgain =>
  new StageAgain(
    inLanguage(
      locale,
      '账本同时有其他改动，这次没有执行，请重试。',
      'The book kept changing meanwhile, so this was not done. Try again.',
    ),
  );
