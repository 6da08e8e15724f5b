import type { InReview } from '#ledger/api';
import { toMajor } from '#ledger/money';
import { Injectable, InjectModel, type Model, Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { BY_ID, BY_REVIEW, ENTRY, type EntryQuery, type StoredEntry, visibleIn } from '../core/entry/entry.js';
import type { Evidence, StoredReview } from '../core/entry/evidence.js';
import { groupBy } from '../core/group-by.js';
import { type Payment, paymentOf } from '../matching/payment.js';
import { NEAR_DAYS } from '../matching/vicinity.js';
import { addDays } from '../wording/period.js';

type Holder = Pick<StoredEntry, 'entryId' | 'date' | 'amountMinor' | 'currency' | 'reviews'>;

const HOLDER_FIELDS = { entryId: true, date: true, amountMinor: true, currency: true, reviews: true };

export interface OpenReview {
  review: StoredReview;
  holder: Holder;
  /** The one or two entries that hold its sides. */
  entryIds: Types.ObjectId[];
}

export interface LoadedReview {
  review: StoredReview;
  sides: { payment: Payment; evidence: Evidence }[];
}

/** Reads a book's open reviews. They are stored on its entries, so every undo takes them back with those. */
@Injectable()
export class Reviews {
  constructor(@InjectModel(ENTRY) private readonly model: Model<StoredEntry>) {}

  /** Newest first. A question about two entries is over once either is gone. */
  async open(book: Book, only: EntryQuery = {}): Promise<OpenReview[]> {
    if (!book.rowsUntil) return [];
    const holders = await this.model
      .find({ ...visibleIn(book), reviews: { $exists: true }, ...only }, HOLDER_FIELDS)
      .hint(BY_REVIEW)
      .lean<Holder[]>();
    holders.sort((a, b) => b.date.localeCompare(a.date) || String(b.entryId).localeCompare(String(a.entryId)));
    const all = holders.flatMap((holder) =>
      holder.reviews!.map((review) => {
        const other = review.with && !review.isJoined ? [new Types.ObjectId(review.with)] : [];
        return { review, holder, entryIds: [holder.entryId, ...other] };
      }),
    );
    const there = await this.among(
      visibleIn(book),
      all.flatMap(({ entryIds }) => entryIds.slice(1)),
    );
    return all.filter(({ entryIds: [, other] }) => !other || there.has(other.toHexString()));
  }

  async withIds(book: Book, ids: string[]): Promise<OpenReview[]> {
    const open = await this.open(book, { 'reviews.id': { $in: ids } });
    return open.filter(({ review }) => ids.includes(review.id));
  }

  /** Reviews that are about one entry share its `Payment`. */
  async load(book: Book, reviews: OpenReview[]): Promise<LoadedReview[]> {
    const $in = reviews.flatMap(({ entryIds }) => entryIds);
    const entries =
      $in.length > 0
        ? await this.model
            .find({ ...visibleIn(book), entryId: { $in } })
            .hint(BY_ID)
            .lean()
        : [];
    const byId = new Map(entries.map(paymentOf).map((payment) => [payment.entryId, payment]));
    return reviews.flatMap(({ review, entryIds }) => {
      const payments = entryIds.flatMap((id) => byId.get(id.toHexString()) ?? []);
      const pieces = payments.flatMap((payment) => payment.evidence.map((evidence) => ({ payment, evidence })));
      const found = review.sides.map((id) => pieces.find(({ evidence }) => evidence.id === id));
      // An entry may have been parted since, far from the one that holds the review. It then speaks for itself.
      const sides = found.flatMap(
        (side) => side ?? pieces.find(({ payment }) => found.every((one) => one?.payment !== payment)) ?? [],
      );
      return sides.length === found.length ? { review, sides } : [];
    });
  }

  /** The reviews of the entries that a summary's query selects. */
  async touching(book: Book, query: EntryQuery): Promise<InReview> {
    const { $gte, $lte } = (query.date ?? {}) as { $gte?: string; $lte?: string };
    const date = {
      $gte: $gte ? addDays($gte, -NEAR_DAYS) : '',
      $lte: $lte && $lte < '9' ? addDays($lte, NEAR_DAYS) : '9',
    };
    const near = await this.open(book, { date });
    const selected = await this.among(
      query,
      near.flatMap(({ entryIds }) => entryIds),
    );
    const open = near.filter(({ entryIds }) => entryIds.some((id) => selected.has(id.toHexString())));
    const amounts = [...groupBy(open, ({ holder }) => holder.currency)].map(([currency, own]) => {
      const minor = own.reduce((sum, { holder }) => sum + holder.amountMinor, 0);
      return { currency, amount: toMajor(minor, currency) };
    });
    return { count: open.length, amounts };
  }

  private async among(query: EntryQuery, $in: Types.ObjectId[]): Promise<Set<string>> {
    if ($in.length === 0) return new Set();
    const found = await this.model
      .find({ ...query, entryId: { $in } }, { entryId: true })
      .hint(BY_ID)
      .lean();
    return new Set(found.map(({ entryId }) => entryId.toHexString()));
  }
}
