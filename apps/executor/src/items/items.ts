import { type Call, Injectable, InjectModel, type Model, Types } from '#toolkit';
import { authorshipOf } from '../changes/change.js';
import { type Page, rowsBefore } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { NEXT_STAMP } from '../ledger/stamp.js';
import {
  BY_DATE,
  ITEM,
  type ItemFacts,
  type ItemQuery,
  type ItemState,
  type ItemType,
  NEWEST_FIRST,
  type StoredItem,
} from './item.js';

const CURSOR_BATCH = 2000;

/** The entries of one category, type and currency, and of one day or month where that was asked for. */
export interface Sum {
  category: string;
  type: ItemType;
  currency: string;
  period?: string;
  amountMinor: number;
  count: number;
}

/** Reads and writes entries. Scans name their index, so that a month never costs more than its own entries. */
@Injectable()
export class Items {
  constructor(@InjectModel(ITEM) private readonly model: Model<StoredItem>) {}

  /** The entry's id is also that of the change that made it. */
  async create(facts: ItemFacts, call: Call): Promise<StoredItem> {
    const id = new Types.ObjectId();
    const creation = { ...authorshipOf(call), facts, undone: false };
    const ids = { _id: id, itemId: id, changeId: id, userId: call.userId };
    const item = { ...facts, ...ids, stamp: NEXT_STAMP, creation, deleted: false };
    await this.model.insertMany([item], { lean: true });
    return item;
  }

  async setState({ _id }: StoredItem, state: ItemState): Promise<void> {
    await this.model.updateOne({ _id }, { $set: state });
  }

  /** An entry's present version, which may be a deleted one. */
  async find(ledger: Ledger, itemId: Types.ObjectId): Promise<StoredItem | null> {
    return this.model
      .findOne({ ...ledger.present, itemId })
      .hint({ itemId: 1 })
      .lean();
  }

  /** An entry that has this category key, or that undoing a move would give it back to. */
  async anyIn(ledger: Ledger, category: string): Promise<StoredItem | null> {
    const { replacedIn, ...published } = ledger.visible;
    return this.model
      .findOne({ ...published, category })
      .hint(BY_DATE)
      .lean();
  }

  /** The batches that ever wrote a version of an entry. */
  async batchesOf({ userId }: Ledger, itemId: Types.ObjectId): Promise<Types.ObjectId[]> {
    const versions = await this.model.find({ userId, itemId }, { batchId: true }).hint({ itemId: 1 }).lean();
    return versions.flatMap(({ batchId }) => batchId ?? []);
  }

  async count(query: ItemQuery): Promise<number> {
    return this.model.countDocuments(query).hint(BY_DATE);
  }

  async newest(query: ItemQuery, page: Page): Promise<StoredItem[]> {
    return this.model.find(query).hint(BY_DATE).sort(NEWEST_FIRST).skip(rowsBefore(page)).limit(page.pageSize).lean();
  }

  /** Currencies cannot be compared, so each is ranked apart, beginning with `firstCurrency`. */
  async largest(query: ItemQuery, page: Page, firstCurrency: string): Promise<StoredItem[]> {
    return this.model
      .aggregate<StoredItem>()
      .match(query)
      .addFields({ foreign: { $ne: ['$currency', { $literal: firstCurrency }] } })
      .sort({ foreign: 1, currency: 1, amountMinor: -1, ...NEWEST_FIRST })
      .skip(rowsBefore(page))
      .limit(page.pageSize)
      .hint(BY_DATE);
  }

  /** Any number of entries, newest first, without holding them all. */
  stream(query: ItemQuery): AsyncIterable<StoredItem> {
    return this.model.find(query).hint(BY_DATE).sort(NEWEST_FIRST).lean().cursor({ batchSize: CURSOR_BATCH });
  }

  async sums(query: ItemQuery, by?: 'day' | 'month'): Promise<Sum[]> {
    const period = by && { period: by === 'day' ? '$date' : { $substrBytes: ['$date', 0, 'YYYY-MM'.length] } };
    const groups = await this.model
      .aggregate<{ _id: Omit<Sum, 'amountMinor' | 'count'>; amountMinor: number; count: number }>()
      .match(query)
      .group({
        _id: { category: '$category', type: '$type', currency: '$currency', ...period },
        amountMinor: { $sum: '$amountMinor' },
        count: { $sum: 1 },
      })
      .hint(BY_DATE);
    return groups.map(({ _id, ...figures }) => ({ ..._id, ...figures }));
  }
}
