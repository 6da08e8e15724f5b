import { type Model, Types } from '#toolkit';
import type { ItemFacts, Provenance, StoredItem } from '../items/item.js';
import type { Ledger } from '../ledger/ledger.js';
import { NEXT_STAMP } from '../ledger/stamp.js';

const ROWS_PER_WRITE = 2000;

export type NewItem = ItemFacts & Provenance;

export interface Replacement {
  item: StoredItem;
  changes: Partial<NewItem & Pick<StoredItem, 'deleted'>>;
}

/** Writes any number of entries, outside a transaction, that nobody sees until the batch is published. */
export class Batch {
  /** Also the id of the change that publishes it. */
  readonly id = new Types.ObjectId();
  count = 0;

  constructor(
    /** The ledger as staging began. New categories that are resolved on it are published with the batch. */
    readonly ledger: Ledger,
    private readonly model: Model<StoredItem>,
    private readonly signal: AbortSignal,
  ) {}

  /** Within a day, a later entry is listed as the newer. */
  async add(items: NewItem[]): Promise<void> {
    const shared = { userId: this.ledger.userId, stamp: NEXT_STAMP, deleted: false };
    for (const part of this.inParts(items)) {
      await this.insert(part.map((item) => ({ ...item, ...shared, itemId: new Types.ObjectId() })));
    }
  }

  /** Gives entries new versions under the same ids. Each must have been read through `this.ledger`, and come once. */
  async replace(replacements: Replacement[]): Promise<void> {
    for (const part of this.inParts(replacements)) {
      await this.insert(part.map(({ item: { replacedIn, creation, ...kept }, changes }) => ({ ...kept, ...changes })));
      const ids = part.map(({ item }) => item._id);
      await this.model.updateMany({ _id: { $in: ids } }, { $push: { replacedIn: this.id } });
    }
  }

  private async insert(versions: Omit<StoredItem, '_id' | 'changeId'>[]): Promise<void> {
    const rows = versions.map((version) => ({
      ...version,
      _id: new Types.ObjectId(),
      batchId: this.id,
      changeId: this.id,
    }));
    await this.model.insertMany(rows, { lean: true });
    this.count += rows.length;
  }

  private *inParts<T>(all: T[]): Generator<T[]> {
    for (let start = 0; start < all.length; start += ROWS_PER_WRITE) {
      this.signal.throwIfAborted();
      yield all.slice(start, start + ROWS_PER_WRITE);
    }
  }
}
