import type { QueryFilter } from 'mongoose';
import { Injectable, InjectModel, type Model, Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { Books } from '../book/books.js';
import { NEXT_STAMP } from '../entry/stamp.js';
import { groupBy } from '../group-by.js';
import { type Cause, CHANGE, type Change, type NewChange, originalIdOf, targetOf, targetsOf } from './change.js';
import { EffectKinds } from './effect-kind.js';
import type { EntryEffect } from './entry-effects.js';
import { LateEntries } from './late-entries.js';

export type ChangeQuery = QueryFilter<Change>;

/** The changes that are in force. */
export const STANDING: ChangeQuery = { undone: false, kind: { $ne: 'undo' } };

/** Every write to a book, in order: who made it, when, from which run, and how to take it back. */
@Injectable()
export class ChangeLog {
  constructor(
    @InjectModel(CHANGE) private readonly model: Model<Change>,
    private readonly books: Books,
    private readonly kinds: EffectKinds,
    private readonly lateEntries: LateEntries,
  ) {}

  /** The one way to write: stores the effects, what was set in `book`, and the change's row. Gives the `changeId`. */
  async commit(book: Book, { runId, caller }: Cause, change: NewChange): Promise<string> {
    const { _id = new Types.ObjectId(), effects: own = [] } = change;
    const effects = [...own, ...book.effects];
    const locks = !effects.every((effect) => standsAlone(effect as EntryEffect, book));
    if (locks) await this.books.lock(book);
    // In the order given, since a batch reads the entries that a later effect may edit.
    for (const ofKind of groupBy(own, ({ kind }) => kind).values())
      await this.kinds.of(ofKind[0]!)?.store(ofKind, book);
    if (book.effects.length > 0) await this.books.save(book);
    if (book.categories.records.effects.some(({ after }) => after?.deleted)) await this.lateEntries.expectIn(book);
    const place = { _id, bookId: book.id, stamp: NEXT_STAMP, ...(locks && { seq: book.seq + 1 }) };
    const authorship = { at: new Date(), author: book.me, runId, caller };
    const targets = [...targetsOf(effects), ...effects.flatMap(({ reliesOn = [] }) => reliesOn.map(targetOf))];
    const row = { ...change, ...place, ...authorship, effects, targets, undone: false };
    await this.model.insertMany([row], { lean: true });
    return _id.toHexString();
  }

  async find({ id: bookId }: Book, _id: Types.ObjectId): Promise<Change | null> {
    return this.model.findOne({ _id, bookId }).lean();
  }

  /** In whichever book it is. The caller must check that it is the user's to know of. */
  async findAnywhere(_id: Types.ObjectId): Promise<Change | null> {
    return this.model.findOne({ _id }).lean();
  }

  async latest(book: Book, query: ChangeQuery): Promise<Change | undefined> {
    return (await this.list(book, query, 1))[0];
  }

  /** Newest first. */
  async list({ id: bookId }: Book, query: ChangeQuery, limit = 0): Promise<Change[]> {
    return this.model
      .find({ ...query, bookId })
      .hint(indexFor(query))
      .sort({ stamp: -1 })
      .limit(limit)
      .lean();
  }

  /** The ids of the latest changes. */
  async latestIds({ id: bookId }: Book, limit: number): Promise<Types.ObjectId[]> {
    const changes = await this.model
      .find({ bookId }, { _id: true })
      .hint(indexFor({}))
      .sort({ stamp: -1 })
      .limit(limit);
    return changes.map(({ _id }) => _id);
  }

  /** Marks an original change, and every earlier undo or redo of it as overtaken. */
  async markUndone(change: Change, undone: boolean): Promise<void> {
    const _id = originalIdOf(change);
    await this.model.updateOne({ _id }, { $set: { undone } });
    await this.model.updateMany({ 'of.id': _id, undone: false }, { $set: { undone: true } });
  }
}

/**
 * A new entry that has default categories and no account goes without the book's lock, so any number of them can commit
 * at once. Deleting a default category only hides it, and `LateEntries` brings it back for an entry that was under way.
 */
const standsAlone = ({ born, after }: EntryEffect, { categories }: Book): boolean =>
  Boolean(born) &&
  !after!.origins &&
  after!.lines.every(({ account, category }) => !account && (!category || categories.isDefault(category)));

function indexFor(query: ChangeQuery): Record<string, 1 | -1> {
  if (query._id) return { _id: 1 };
  if (query['of.id']) return { 'of.id': 1 };
  if (query.targets) return { bookId: 1, targets: 1 };
  return query.seq ? { bookId: 1, seq: -1 } : { bookId: 1, stamp: -1 };
}
