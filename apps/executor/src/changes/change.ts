import { Schema, type Types } from '#toolkit';
import type { BudgetScope } from '../budgets/budget.js';
import type { CategoryRecord } from '../categories/categories.js';
import type { ItemState } from '../items/item.js';

export const CHANGE = 'Change';

export type ChangeKind =
  | 'create'
  | 'update'
  | 'delete'
  | 'import'
  | 'move'
  | 'add_category'
  | 'rename_category'
  | 'merge_category'
  | 'set_budget'
  | 'undo'
  | 'redo';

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
}

export interface Change extends NewChange {
  _id: Types.ObjectId;
  userId: string;
  seq: number;
  at: Date;
  runId: string;
  caller: 'model' | 'direct';
  undone: boolean;
}

const { Mixed, ObjectId } = Schema.Types;

export const changeSchema = new Schema<Change>(
  {
    userId: String,
    seq: Number,
    kind: String,
    at: Date,
    runId: String,
    caller: String,
    undone: Boolean,
    of: Mixed,
    itemId: ObjectId,
    item: Mixed,
    batch: Mixed,
    category: Mixed,
    budgets: Mixed,
  },
  { versionKey: false },
)
  .index({ userId: 1, seq: -1 })
  .index({ itemId: 1 }, { sparse: true })
  .index({ 'of.id': 1 }, { sparse: true });
