import type { UnsortedMerchants } from '#ledger/api';
import { Injectable, InjectModel, type Model } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { OTHER } from '../core/book/categories.js';
import { BY_DATE, ENTRY, type EntryQuery, type StoredEntry, visibleIn } from '../core/entry/entry.js';

/** Few enough for a small model to sort in one answer. */
export const MERCHANTS_PER_PAGE = 50;

/** The entries with a share under Other, or only those of these merchants. A typed entry's title is its merchant. */
export const unsortedIn = (book: Book, merchants?: string[]): EntryQuery => ({
  ...visibleIn(book),
  type: { $ne: 'transfer' },
  'lines.category': { $in: book.categories.family(OTHER) },
  ...(merchants && { $or: [{ merchant: { $in: merchants } }, { merchant: null, title: { $in: merchants } }] }),
});

@Injectable()
export class Unsorted {
  constructor(@InjectModel(ENTRY) private readonly model: Model<StoredEntry>) {}

  async page(book: Book, pageNum: number): Promise<Pick<UnsortedMerchants, 'merchants' | 'total'>> {
    const [found] = await this.model
      .aggregate<{ page: { _id: string; count: number; example: string }[]; all: { total: number }[] }>()
      .match(unsortedIn(book))
      .group({ _id: { $ifNull: ['$merchant', '$title'] }, count: { $sum: 1 }, example: { $max: '$title' } })
      .facet({
        page: [
          { $sort: { count: -1, _id: 1 } },
          { $skip: (pageNum - 1) * MERCHANTS_PER_PAGE },
          { $limit: MERCHANTS_PER_PAGE },
        ],
        all: [{ $count: 'total' }],
      })
      .hint(BY_DATE);
    return {
      merchants: found!.page.map(({ _id, count, example }) => ({
        merchant: _id,
        count,
        ...(example !== _id && { example }),
      })),
      total: found!.all[0]?.total ?? 0,
    };
  }
}
