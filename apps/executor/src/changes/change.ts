import { type Call, Schema, type Types } from '#toolkit';
import type { BudgetScope } from '../budgets/budget.js';
import type { CategoryRecord } from '../categories/categories.js';
import type { ItemState } from '../items/item.js';
import type { Stamp } from '../ledger/stamp.js';

export const CHANGE = 'Change';

export const CHANGE_KINDS = [
  'create',
  'update',
  'delete',
  'import',
  'move',
  'add_category',
  'rename_category',
  'merge_category',
  'set_budget',
  'undo',
  'redo',
] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Transition<State> {
  before: State;
  after: State;
}

/** What a change did, in a form that can be run backwards. Undo looks only at this, never at the kind. */
export interface Effects {
  itemId?: Types.ObjectId;
  item?: Transition<ItemState>;
  /** The change published the batch that has its id. `label` is the file's name, or the category moved to. */
  batch?: { count: number; label: string };
  category?: Transition<CategoryRecord | null> & { key: string };
  /** Limits in minor units, zero for none. */
  budgets?: (Transition<number> & BudgetScope)[];
}

export interface NewChange extends Effects {
  _id?: Types.ObjectId;
  kind: ChangeKind;
  /** For an undo or redo: the original change, whose effects it repeats as they were first made. */
  of?: { id: Types.ObjectId; kind: ChangeKind };
  /** For an undo: when and in which run the change was last made. */
  took?: Pick<Change, 'stamp' | 'runId'>;
}

export interface Authorship {
  at: Date;
  runId: string;
  caller: Call['caller'];
}

export interface Change extends NewChange, Authorship {
  _id: Types.ObjectId;
  userId: string;
  stamp: Stamp;
  /** The ledger's change number. A `create` takes none. */
  seq?: number;
  undone: boolean;
}

export const authorshipOf = ({ runId, caller }: Call): Authorship => ({ at: new Date(), runId, caller });

export const originalIdOf = (change: Change): Types.ObjectId => change.of?.id ?? change._id;

export const originalKindOf = (change: Change): ChangeKind => change.of?.kind ?? change.kind;

const { Mixed, ObjectId } = Schema.Types;

export const changeSchema = new Schema<Change>(
  {
    userId: String,
    stamp: Mixed,
    seq: Number,
    kind: String,
    at: Date,
    runId: String,
    caller: String,
    undone: Boolean,
    of: Mixed,
    took: Mixed,
    itemId: ObjectId,
    item: Mixed,
    batch: Mixed,
    category: Mixed,
    budgets: Mixed,
  },
  { versionKey: false },
)
  .index({ userId: 1, stamp: -1 })
  .index({ userId: 1, seq: -1 })
  .index({ itemId: 1 }, { sparse: true })
  .index({ 'of.id': 1 }, { sparse: true });
