import type { QueryFilter } from 'mongoose';
import { type Call, Injectable, InjectModel, type Model, Types } from '#toolkit';
import { BY_CREATION, ITEM, type ItemQuery, type StoredItem } from '../items/item.js';
import { objectIdOf } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { laterFirst, NEXT_STAMP, type Stamp } from '../ledger/stamp.js';
import { notFound } from '../wording/refusals.js';
import {
  authorshipOf,
  CHANGE,
  type Change,
  type ChangeKind,
  type NewChange,
  originalIdOf,
  originalKindOf,
} from './change.js';

export type ChangeQuery = QueryFilter<Change>;

/** The changes that are in force, and that a plain "undo" walks back through. */
export const STANDING: ChangeQuery = { undone: false, kind: { $ne: 'undo' } };

export interface HistoryFilter {
  kind?: ChangeKind;
  before?: Stamp;
  /** An entry, with the batches that wrote a version of it. */
  item?: { itemId: Types.ObjectId; batchIds: Types.ObjectId[] };
}

/**
 * Every write to a ledger, in order: who made it, when, from which run, and how to take it back.
 * A `create` is kept in its entry, and every other change in a document of its own.
 */
@Injectable()
export class ChangeLog {
  constructor(
    @InjectModel(CHANGE) private readonly model: Model<Change>,
    @InjectModel(ITEM) private readonly items: Model<StoredItem>,
    private readonly ledgers: Ledgers,
  ) {}

  /** The last step of a write, on the ledger that it locked. Returns the `changeId`. */
  async record(ledger: Ledger, call: Call, change: NewChange): Promise<string> {
    const { userId, seq } = ledger;
    const _id = change._id ?? new Types.ObjectId();
    if (ledger.changed) await this.ledgers.save(ledger);
    const row = { ...change, ...authorshipOf(call), _id, userId, seq, stamp: NEXT_STAMP, undone: false };
    await this.model.insertMany([row], { lean: true });
    return _id.toHexString();
  }

  async find(ledger: Ledger, _id: Types.ObjectId): Promise<Change | undefined> {
    return (await this.logged(ledger, { _id })) ?? (await this.creations(ledger, { _id }, 1))[0];
  }

  /** The change with an id that a caller gave, or a refusal. */
  async named(ledger: Ledger, changeId: string, { locale }: Call): Promise<Change> {
    const id = objectIdOf(changeId);
    const change = id && (await this.find(ledger, id));
    if (change) return change;
    throw notFound(locale, '没有找到这次改动。', 'There is no change with that id.');
  }

  async lastStanding(ledger: Ledger): Promise<Change | undefined> {
    const logged = await this.logged(ledger, STANDING);
    const created = await this.creations(ledger, { 'creation.undone': false }, 1);
    return [...created, ...(logged ? [logged] : [])].sort(laterFirst)[0];
  }

  /** The latest match among the changes other than `create`. */
  async logged(ledger: Ledger, query: ChangeQuery): Promise<Change | undefined> {
    return (await this.allLogged(ledger, query, 1))[0];
  }

  /** Newest first. */
  async allLogged({ userId }: Ledger, query: ChangeQuery, limit = 0): Promise<Change[]> {
    return this.model
      .find({ ...query, userId })
      .sort({ stamp: -1 })
      .limit(limit)
      .lean();
  }

  /** Newest first. */
  async history(ledger: Ledger, { kind, before, item }: HistoryFilter, limit: number): Promise<Change[]> {
    const earlier = before && { stamp: { $lt: before } };
    const touching = item && {
      $or: [{ itemId: item.itemId }, { _id: { $in: item.batchIds } }, { 'of.id': { $in: item.batchIds } }],
    };
    const logged =
      kind === 'create' ? [] : await this.allLogged(ledger, { ...earlier, ...touching, ...(kind && { kind }) }, limit);
    const created =
      kind && kind !== 'create'
        ? []
        : await this.creations(ledger, { ...earlier, ...(item && { _id: item.itemId }) }, limit);
    return [...logged, ...created].sort(laterFirst).slice(0, limit);
  }

  /** The entries that have been changed one by one since change number `seq`. */
  async itemsChangedSince({ userId }: Ledger, seq: number): Promise<Types.ObjectId[]> {
    return this.model.distinct('itemId', { userId, seq: { $gt: seq } });
  }

  /** Marks an original change, and every earlier undo or redo of it as overtaken. */
  async markUndone(change: Change, undone: boolean): Promise<void> {
    const _id = originalIdOf(change);
    if (originalKindOf(change) === 'create')
      await this.items.updateOne({ _id }, { $set: { 'creation.undone': undone } });
    else await this.model.updateOne({ _id }, { $set: { undone } });
    await this.model.updateMany({ 'of.id': _id, undone: false }, { $set: { undone: true } });
  }

  private async creations({ userId }: Ledger, query: ItemQuery, limit: number): Promise<Change[]> {
    const items = await this.items
      .find({ ...query, userId, creation: { $exists: true } })
      .hint(query._id ? { _id: 1 } : BY_CREATION)
      .sort({ stamp: -1 })
      .limit(limit)
      .lean();
    return items.map(creationOf);
  }
}

function creationOf({ itemId, userId, stamp, creation }: StoredItem): Change {
  const { facts, ...rest } = creation!;
  const before = { ...facts, deleted: true, changeId: null };
  const after = { ...facts, deleted: false, changeId: itemId };
  return { ...rest, _id: itemId, userId, stamp, kind: 'create', itemId, item: { before, after } };
}
