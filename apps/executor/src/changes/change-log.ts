import type { QueryFilter } from 'mongoose';
import { type Call, Injectable, InjectModel, type Model, Types } from '#toolkit';
import { type Page, rowsBefore } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { CHANGE, type Change, type NewChange } from './change.js';

export type ChangeQuery = QueryFilter<Change>;

/** Every write to a ledger, in order: who made it, when, from which run, and how to take it back. */
@Injectable()
export class ChangeLog {
  constructor(
    @InjectModel(CHANGE) private readonly model: Model<Change>,
    private readonly ledgers: Ledgers,
  ) {}

  /** The last step of every write, on the ledger that it locked. Returns the `changeId`. */
  async record(ledger: Ledger, { runId, caller }: Call, change: NewChange): Promise<string> {
    const { userId, seq } = ledger;
    const _id = change._id ?? new Types.ObjectId();
    if (ledger.changed) await this.ledgers.save(ledger);
    await this.model.insertMany([{ ...change, _id, userId, seq, at: new Date(), runId, caller, undone: false }], {
      lean: true,
    });
    return _id.toHexString();
  }

  async latest({ userId }: Ledger, query: ChangeQuery = {}): Promise<Change | null> {
    return this.model
      .findOne({ ...query, userId })
      .sort({ seq: -1 })
      .lean();
  }

  async page({ userId }: Ledger, query: ChangeQuery, page: Page): Promise<Change[]> {
    return this.model
      .find({ ...query, userId })
      .sort({ seq: -1 })
      .skip(rowsBefore(page))
      .limit(page.pageSize)
      .lean();
  }

  async count({ userId }: Ledger, query: ChangeQuery): Promise<number> {
    return this.model.countDocuments({ ...query, userId });
  }

  /** The entries that were there at change number `seq`, and have been changed one by one since. */
  async itemsChangedSince({ userId }: Ledger, seq: number): Promise<Types.ObjectId[]> {
    return this.model.distinct('itemId', { userId, seq: { $gt: seq }, kind: { $ne: 'create' } });
  }

  /** Marks an original change, and every earlier undo or redo of it as overtaken. */
  async markUndone(originalId: Types.ObjectId, undone: boolean): Promise<void> {
    await this.model.updateOne({ _id: originalId }, { $set: { undone } });
    await this.model.updateMany({ 'of.id': originalId }, { $set: { undone: true } });
  }
}
