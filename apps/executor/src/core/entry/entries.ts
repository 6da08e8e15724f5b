import type { ItemType, Page } from '#ledger/api';
import { Injectable, InjectModel, type Model, type Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { BY_DATE, BY_ID, ENTRY, type EntryQuery, NEWEST_FIRST, presentIn, type StoredEntry } from './entry.js';
import type { Amount } from './lines.js';

/** Nothing else runs while a batch is read, and another user's write waits for one at each of its steps. */
const CURSOR_BATCH = 250;

/** The shares of one category, type and currency that agree in whatever else was asked for. */
export interface Sum {
  category: string;
  type: ItemType;
  currency: string;
  tags?: string[];
  period?: string;
  /** Its title, where it has no merchant. */
  merchant?: string;
  /** What paid or received. */
  account?: string;
  author?: string;
  /** For entries whose account has another currency: what they came to there, and in their own. */
  charged?: Amount & { forMinor: number };
  amountMinor: number;
  shares: number;
  /** The entries whose first share is among these. Unlike `shares`, these add up to each entry once. */
  count: number;
}

export interface SumOptions {
  by?: 'day' | 'month';
  /** Only the shares of these category keys. */
  categories?: string[];
  withCharged?: boolean;
  /** What else they must agree in. */
  apart?: (keyof typeof APART)[];
  /** Gives no more sums than this. */
  most?: number;
}

/** One entry's shares in categories. What an account owes of it is no cost. */
export type Cost = Pick<Sum, 'currency' | 'charged' | 'amountMinor'> & { entryId: Types.ObjectId; period: string };

export interface EntryPage {
  entries: StoredEntry[];
  total: number;
}

/** Reads entries. Scans name their index, so that a month never costs more than its own entries. */
@Injectable()
export class Entries {
  constructor(@InjectModel(ENTRY) private readonly model: Model<StoredEntry>) {}

  /** An entry's present version, which may be a deleted one. */
  async find(book: Book, entryId: Types.ObjectId): Promise<StoredEntry | null> {
    return this.model
      .findOne({ ...presentIn(book), entryId })
      .hint(BY_ID)
      .lean();
  }

  async any(query: EntryQuery): Promise<StoredEntry | null> {
    return this.model.findOne(query).hint(indexFor(query)).lean();
  }

  /** The batches that ever wrote a version of an entry. */
  async batchesOf({ id: bookId }: Book, entryId: Types.ObjectId): Promise<Types.ObjectId[]> {
    const versions = await this.model.find({ bookId, entryId }, { batchId: true }).hint(BY_ID).lean();
    return versions.flatMap(({ batchId }) => batchId ?? []);
  }

  async count(query: EntryQuery): Promise<number> {
    return this.model.countDocuments(query).hint(indexFor(query));
  }

  async newest(query: EntryQuery, { pageNum, pageSize }: Page): Promise<EntryPage> {
    const entries = [{ $sort: NEWEST_FIRST }, { $skip: (pageNum - 1) * pageSize }, { $limit: pageSize }];
    const [found] = await this.model
      .aggregate<{ entries: StoredEntry[]; all: { total: number }[] }>()
      .match(query)
      .facet({ entries: entries as never, all: [{ $count: 'total' }] })
      .hint(indexFor(query));
    return { entries: found!.entries, total: found!.all[0]?.total ?? 0 };
  }

  /** The largest by their number of minor units, whatever their currency. Of two alike, the newer is first. */
  async costs(query: EntryQuery, most: number, categories?: string[]): Promise<Cost[]> {
    const amountMinor = { $sum: { $map: { input: sharesIn(categories), in: { $abs: '$$this.amountMinor' } } } };
    return this.model
      .aggregate<Cost>()
      .match(query)
      .project({ _id: false, entryId: true, currency: true, stamp: true, period: '$date', ...CHARGED, amountMinor })
      .sort({ amountMinor: -1, period: -1, stamp: -1 })
      .limit(most)
      .hint(indexFor(query));
  }

  /** The first and the last day that has an entry. */
  async days(query: EntryQuery): Promise<{ first: string; last: string } | undefined> {
    const [days] = await this.model
      .aggregate<{ first: string; last: string }>()
      .match(query)
      .group({ _id: null, first: { $min: '$date' }, last: { $max: '$date' } })
      .hint(indexFor(query));
    return days;
  }

  /** Any number of entries, newest first, without holding them all. */
  stream<Field extends keyof StoredEntry = keyof StoredEntry>(
    query: EntryQuery,
    fields?: readonly Field[],
  ): AsyncIterable<Pick<StoredEntry, Field>> {
    const sorted = this.model
      .find(query, fields && ['-_id', ...fields])
      .hint(indexFor(query))
      .sort(NEWEST_FIRST)
      .allowDiskUse(true);
    return sorted.lean().cursor({ batchSize: CURSOR_BATCH });
  }

  async sums(query: EntryQuery, { by, categories, withCharged, apart = [], most }: SumOptions = {}): Promise<Sum[]> {
    const others = Object.fromEntries(apart.map((field) => [field, APART[field]]));
    const period = by && { period: by === 'day' ? '$date' : { $substrBytes: ['$date', 0, 'YYYY-MM'.length] } };
    const groups = this.model
      .aggregate<Pick<Sum, 'amountMinor' | 'shares' | 'count'> & { _id: Sum }>()
      .match(query)
      .project({
        kind: {
          type: '$type',
          currency: '$currency',
          tags: '$tags',
          ...period,
          ...others,
          ...(withCharged && CHARGED),
        },
        share: sharesIn(categories),
      })
      .unwind({ path: '$share', includeArrayIndex: 'nth' })
      .group({
        _id: { $mergeObjects: ['$kind', { category: '$share.category' }] },
        amountMinor: { $sum: { $abs: '$share.amountMinor' } },
        shares: { $sum: 1 },
        count: { $sum: { $cond: ['$nth', 0, 1] } },
      })
      .hint(indexFor(query));
    return (await (most ? groups.limit(most) : groups)).map(({ _id, ...figures }) => ({ ..._id, ...figures }));
  }
}

const indexFor = ({ entryId }: EntryQuery): Record<string, 1 | -1> =>
  (entryId as { $in?: unknown } | undefined)?.$in ? BY_ID : BY_DATE;

const sharesIn = (categories?: string[]): object => ({
  $filter: {
    input: '$lines',
    cond: categories ? { $in: ['$$this.category', { $literal: categories }] } : '$$this.category',
  },
});

const APART = {
  merchant: { $cond: [{ $gt: ['$merchant', ''] }, '$merchant', '$title'] },
  account: { $let: { vars: { own: { $first: '$lines' } }, in: '$$own.account' } },
  author: '$author',
};

const CHARGED = {
  charged: {
    $let: {
      vars: { own: { $first: '$lines' } },
      in: {
        $cond: [
          '$$own.charged',
          {
            currency: '$$own.charged.currency',
            amountMinor: { $abs: '$$own.charged.amountMinor' },
            forMinor: '$amountMinor',
          },
          '$$REMOVE',
        ],
      },
    },
  },
};
