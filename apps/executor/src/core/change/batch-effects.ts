import { Injectable, InjectModel, type Model, Schema, Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { Books } from '../book/books.js';
import type { Effect } from '../book/part.js';
import { BY_DATE, BY_ID, ENTRY, type EntryQuery, type StoredEntry } from '../entry/entry.js';
import { Movements, opposite } from '../entry/movements.js';
import { ChangeLog } from './change-log.js';
import type { Change } from './change.js';
import { type EffectKind, EffectKinds, type Obstacle } from './effect-kind.js';
import { ENTRY_EFFECT } from './entry-effects.js';

export const BATCH_EFFECT = 'batch';
export const UNPUBLISHED = 'Unpublished';

export interface BatchValue {
  count: number;
  /** The file's name, or the category moved to. */
  label: string;
}

/** A batch whose rows do not count. Whoever writes this record first, to publish or to discard, decides its fate. */
export interface Unpublished {
  _id: Types.ObjectId;
  bookId: Types.ObjectId;
  state: 'staging' | 'undone' | 'discarded';
  since: Date;
}

export const unpublishedSchema = new Schema<Unpublished>(
  { bookId: Schema.Types.ObjectId, state: String, since: Date },
  { versionKey: false, collection: 'unpublished' },
)
  .index({ bookId: 1 })
  .index({ state: 1, since: 1 });

/** A batch is built on these, so any change to one of them outdates it. */
const FOUNDATIONS = [BATCH_EFFECT, 'category', 'account'];

/** Publishing or undoing a batch only adds its id to the book or takes it out, whatever its size. */
@Injectable()
export class BatchEffects implements EffectKind<BatchValue> {
  readonly kind = BATCH_EFFECT;

  constructor(
    @InjectModel(UNPUBLISHED) private readonly unpublished: Model<Unpublished>,
    @InjectModel(ENTRY) private readonly entries: Model<StoredEntry>,
    private readonly books: Books,
    private readonly movements: Movements,
    private readonly changeLog: ChangeLog,
    kinds: EffectKinds,
  ) {
    kinds.add(this);
  }

  async prepare({ key, before, after }: Effect<BatchValue>, book: Book, change: Change): Promise<Obstacle | undefined> {
    const batchId = new Types.ObjectId(key);
    if (!(before ?? after)!.count) return undefined;
    if (after && (await this.isStale(book, batchId, change.seq!))) return {};
    const obstacle = after ? undefined : await this.laterChange(book, batchId);
    if (obstacle) return obstacle;
    book.admit(await this.namedBy(after ? { batchId } : { bookId: book.id, replacedIn: batchId }));
    book.setPublished(batchId, Boolean(after));
    return undefined;
  }

  async store([effect]: Effect<BatchValue>[], book: Book): Promise<void> {
    const { key, before, after } = effect!;
    const [_id, bookId] = [new Types.ObjectId(key), book.id];
    await this.unpublished.deleteOne({ _id });
    if (!(before ?? after)!.count) return;
    // This change outdates every other undone batch, so no redo can reach their rows any more.
    await this.unpublished.updateMany({ bookId, state: 'undone' }, { $set: { state: 'discarded' } });
    if (!after) await this.unpublished.insertMany([{ _id, bookId, state: 'undone', since: new Date() }]);
    book.setPublished(_id, Boolean(after));
    await this.books.save(book);
    if (book.accounts.records.stored.length === 0) return;
    const added = await this.movements.ofEntries({ batchId: _id });
    const moved = [...added, ...opposite(await this.movements.ofEntries({ bookId, replacedIn: _id }))];
    await this.movements.add(book, after ? moved : opposite(moved));
  }

  /** Whether anything since the book's `seq` has touched what an unpublished batch was built on. */
  async isStale(book: Book, batchId: Types.ObjectId, seq: number): Promise<boolean> {
    if (!(await this.unpublished.exists({ _id: batchId, state: { $ne: 'discarded' } }))) return true;
    // A new entry counts only where it has met, and so changed, another.
    const $or = [
      { kind: { $ne: 'create' as const } },
      { effects: { $elemMatch: { kind: ENTRY_EFFECT, before: { $ne: null } } } },
    ];
    const since = await this.changeLog.list(book, { seq: { $gt: seq }, $or });
    const effects = since.flatMap((change) => change.effects).filter((effect) => !isEmptyBatch(effect));
    if (effects.some(({ kind }) => FOUNDATIONS.includes(kind))) return true;
    const edited = effects.filter(({ kind }) => kind === ENTRY_EFFECT).map(({ key }) => new Types.ObjectId(key));
    return Boolean(await this.entries.exists({ entryId: { $in: edited }, replacedIn: batchId }).hint(BY_ID));
  }

  /** A standing change to one of a published batch's entries, which undoing the batch would lose. */
  private async laterChange({ batches }: Book, batchId: Types.ObjectId): Promise<Obstacle | undefined> {
    const touched = await this.entries
      .findOne({ batchId, $or: [{ changeId: { $ne: batchId } }, { replacedIn: { $in: batches } }] })
      .hint({ batchId: 1 })
      .lean();
    if (!touched) return undefined;
    const replacing = batches.find((id) => touched.replacedIn?.some((other) => other.equals(id)));
    return { changeId: replacing ?? touched.changeId };
  }

  private async namedBy(versions: EntryQuery): Promise<{ category?: string; account?: string }[]> {
    return this.entries
      .aggregate<{ category?: string; account?: string }>()
      .match({ ...versions, deleted: false })
      .unwind('lines')
      .group({ _id: { category: '$lines.category', account: '$lines.account' } })
      .replaceRoot('$_id')
      .hint(versions.bookId ? BY_DATE : { batchId: 1 });
  }
}

const isEmptyBatch = ({ kind, before, after }: Effect): boolean =>
  kind === BATCH_EFFECT && ((before ?? after) as BatchValue).count === 0;
