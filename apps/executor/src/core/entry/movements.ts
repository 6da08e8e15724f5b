import { Injectable, InjectModel, type Model, Schema, type Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { BY_DATE, ENTRY, type EntryQuery, type EntryState, type StoredEntry } from './entry.js';
import { MOVEMENT, movementOf } from './lines.js';

export const MOVEMENTS = 'Movements';

/** What some lines add to an account on the day that it booked them, in the account's currency. */
export interface Movement {
  account: string;
  date: string;
  amountMinor: number;
}

/** The sums of one account's lines in one year. */
export interface YearOfMovements {
  bookId: Types.ObjectId;
  account: string;
  year: string;
  total: number;
  /** By `MM-DD`. */
  days?: Record<string, number>;
}

export const movementsSchema = new Schema<YearOfMovements>(
  { bookId: Schema.Types.ObjectId, account: String, year: String, total: Number, days: Schema.Types.Mixed },
  { versionKey: false, collection: 'movements' },
).index({ bookId: 1, account: 1, year: 1 }, { unique: true });

export const movementsOf = (state: Pick<EntryState, 'lines' | 'date' | 'deleted'> | null): Movement[] =>
  !state || state.deleted
    ? []
    : state.lines.flatMap((line) =>
        line.account ? { account: line.account, date: line.date ?? state.date, amountMinor: movementOf(line) } : [],
      );

export const opposite = (movements: Movement[]): Movement[] =>
  movements.map((movement) => ({ ...movement, amountMinor: -movement.amountMinor }));

/** Each account's lines summed by day, so that a balance costs the same however many entries there are. */
@Injectable()
export class Movements {
  constructor(
    @InjectModel(MOVEMENTS) private readonly model: Model<YearOfMovements>,
    @InjectModel(ENTRY) private readonly entries: Model<StoredEntry>,
  ) {}

  /** In the transaction that makes the lines count, so the two never disagree. */
  async add({ id: bookId }: Book, movements: Movement[]): Promise<void> {
    const years = new Map<string, { account: string; year: string; $inc: Record<string, number> }>();
    for (const { account, date, amountMinor } of movements) {
      const year = date.slice(0, 4);
      if (!years.has(account + year)) years.set(account + year, { account, year, $inc: {} });
      const { $inc } = years.get(account + year)!;
      for (const path of ['total', `days.${date.slice(5)}`]) $inc[path] = ($inc[path] ?? 0) + amountMinor;
    }
    const updates = [...years.values()].map(({ account, year, $inc }) => ({
      updateOne: { filter: { bookId, account, year }, update: { $inc }, upsert: true },
    }));
    if (updates.length > 0) await this.model.bulkWrite(updates);
  }

  /** Every year's total, and the days of `detailed` years. */
  async years({ id: bookId }: Book, detailed: string[]): Promise<YearOfMovements[]> {
    return this.model
      .aggregate<YearOfMovements>()
      .match({ bookId })
      .addFields({ days: { $cond: [{ $in: ['$year', detailed] }, '$days', '$$REMOVE'] } });
  }

  /** Summed from the entries themselves. */
  async ofEntries(query: EntryQuery): Promise<Movement[]> {
    const groups = await this.entries
      .aggregate<{ _id: Omit<Movement, 'amountMinor'>; amountMinor: number }>()
      .match({ ...query, deleted: false, 'lines.account': { $exists: true } })
      .unwind('lines')
      .match({ 'lines.account': { $exists: true } })
      .group({
        _id: {
          account: '$lines.account',
          date: { $ifNull: ['$lines.date', '$date'] },
        },
        amountMinor: { $sum: MOVEMENT },
      })
      .hint(query.bookId ? BY_DATE : { batchId: 1 });
    return groups.map(({ _id, amountMinor }) => ({ ..._id, amountMinor }));
  }
}
