import { type Model, Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { extended } from '../book/part.js';
import type { EntryFacts, StoredEntry } from '../entry/entry.js';
import type { Backing } from '../entry/evidence.js';
import { NEXT_STAMP } from '../entry/stamp.js';

const ROWS_PER_WRITE = 2000;

export type NewEntry = EntryFacts & Backing & Pick<StoredEntry, 'entryId'>;

export interface Replacement {
  entry: StoredEntry;
  changes: Partial<EntryFacts & Backing & Pick<StoredEntry, 'deleted'>>;
}

/** Writes any number of entries, outside a transaction, that nobody sees until the batch is published. */
export class Batch {
  /** Also the id of the change that publishes it. */
  readonly id = new Types.ObjectId();
  count = 0;

  constructor(
    /** The book as staging began. Categories and accounts that are added to it are published with the batch. */
    readonly book: Book,
    private readonly model: Model<StoredEntry>,
    private readonly signal: AbortSignal,
  ) {}

  /** Within a day, a later entry is listed as the newer. */
  async add(entries: NewEntry[], onProgress?: () => void): Promise<void> {
    const shared = { bookId: this.book.id, author: this.book.me, stamp: NEXT_STAMP, deleted: false };
    for (const part of this.inParts(entries)) {
      await this.insert(part.map((entry) => extended(entry, shared)));
      onProgress?.();
    }
  }

  /** Gives entries new versions under the same ids. Each must have been read through `this.book`, and come once. */
  async replace(replacements: Replacement[], onProgress?: () => void): Promise<void> {
    const parts = this.inParts(replacements);
    const write = async (): Promise<void> => {
      for (const part of parts) {
        await this.insert(part.map(({ entry, changes }) => extended(entry, changes)));
        const ids = part.map(({ entry }) => entry._id);
        await this.model.updateMany({ _id: { $in: ids } }, { $push: { replacedIn: this.id } });
        onProgress?.();
      }
    };
    // Versions keep their stamps, so one part can be encoded while MongoDB stores another.
    const writers = [write(), write()];
    // A failed batch is removed, and no write may land after that.
    await Promise.allSettled(writers);
    await Promise.all(writers);
  }

  /** Fills in the versions' ids, so each must be a copy. */
  private async insert(versions: Omit<StoredEntry, '_id' | 'changeId'>[]): Promise<void> {
    for (const { lines, deleted } of versions) if (!deleted) this.book.admit(lines);
    const shared = { batchId: this.id, changeId: this.id, replacedIn: undefined };
    const rows = versions.map((version) => Object.assign(version, shared, { _id: new Types.ObjectId() }));
    await this.model.collection.insertMany(rows, { ignoreUndefined: true });
    this.count += rows.length;
  }

  private *inParts<T>(all: T[]): Generator<T[]> {
    for (let start = 0; start < all.length; start += ROWS_PER_WRITE) {
      this.signal.throwIfAborted();
      yield all.slice(start, start + ROWS_PER_WRITE);
    }
  }
}
