import { partsOf } from '#ledger/bills';
import { Injectable, InjectModel, type Model, type Types } from '#toolkit';
import type { ItemType } from '#ledger/api';
import type { Book } from '../../core/book/book.js';
import {
  BY_DATE,
  BY_ID,
  BY_ORIGIN,
  ENTRY,
  type EntryQuery,
  presentIn,
  type StoredEntry,
  visibleIn,
} from '../../core/entry/entry.js';
import { fieldOfOrigins, type OriginField, type OriginRange } from '../../core/entry/origin.js';

const CURSOR_BATCH = 2000;
const VALUES_PER_QUERY = 10_000;
/** Each such query reads its whole range, so they are as few as MongoDB's 16 MB allows. */
const FIELDS_PER_QUERY = 100_000;

export interface MerchantCategory {
  merchant: string;
  type: ItemType;
  category: string;
}

/** What an import needs to know of the entries that are already there. MongoDB sifts them: loading one costs far more. */
@Injectable()
export class ImportQueries {
  constructor(@InjectModel(ENTRY) private readonly model: Model<StoredEntry>) {}

  /** Entries with an origin in the range and one whose field has one of the values, even if since edited or deleted. */
  async *withOrigins(book: Book, range: OriginRange, field: OriginField, values: string[]): AsyncIterable<StoredEntry> {
    const seen = new Set<string>();
    for (const part of partsOf([...new Set(values)], FIELDS_PER_QUERY)) {
      const found: AsyncIterable<StoredEntry> = this.model
        .aggregate<StoredEntry>()
        .match(withOrigin(book, range))
        .addFields({ sought: fieldOfOrigins(field) })
        .match({ sought: { $in: part } })
        .project({ sought: false })
        .hint(BY_ORIGIN)
        .cursor({ batchSize: CURSOR_BATCH });
      for await (const entry of found) {
        const id = entry._id.toHexString();
        if (!seen.has(id)) yield entry;
        seen.add(id);
      }
    }
  }

  async hasOrigin(book: Book, range: OriginRange, $regex?: RegExp): Promise<boolean> {
    return Boolean(await this.model.exists(withOrigin(book, { ...range, ...($regex && { $regex }) })).hint(BY_ORIGIN));
  }

  /** Those of the ids that are the book's entries, deleted ones included. */
  async *ownIds(book: Book, entryIds: string[]): AsyncIterable<Types.ObjectId> {
    for (const part of partsOf(entryIds)) {
      const query = this.model.find({ ...presentIn(book), entryId: { $in: part } }, { entryId: true }).hint(BY_ID);
      yield* (await query.lean()).map(({ entryId }) => entryId);
    }
  }

  /** Each merchant's category for each type, the most recently set last. A typed entry's title stands for its merchant. */
  async *merchantCategories(book: Book, merchants: string[]): AsyncIterable<MerchantCategory> {
    for (const part of partsOf(merchants, VALUES_PER_QUERY)) {
      yield* await this.model
        .aggregate<MerchantCategory>()
        .match({
          ...visibleIn(book),
          'lines.category': { $exists: true },
          $or: [{ merchant: { $in: part } }, { merchant: null, title: { $in: part } }],
        })
        .group({
          _id: { merchant: { $ifNull: ['$merchant', '$title'] }, type: '$type' },
          last: { $max: { changeId: '$changeId', date: '$date', category: { $first: '$lines.category' } } },
        })
        .sort({ last: 1 })
        .project({ _id: false, merchant: '$_id.merchant', type: '$_id.type', category: '$last.category' })
        .hint(BY_DATE);
    }
  }
}

const withOrigin = (book: Book, $elemMatch: OriginRange & { $regex?: RegExp }): EntryQuery => ({
  ...presentIn(book),
  origins: { $exists: true, $elemMatch },
});
