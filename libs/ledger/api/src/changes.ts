import type { Author, InBook, Result, Written } from './common.js';
import type { Item } from './items.js';

export type ChangeKind =
  | 'create'
  | 'update'
  | 'delete'
  | 'import'
  | 'move'
  | 'answer'
  | 'add_rule'
  | 'remove_rule'
  | 'apply_rules'
  | 'add_category'
  | 'rename_category'
  | 'merge_category'
  | 'delete_category'
  | 'set_budget'
  | 'add_account'
  | 'update_account'
  | 'archive_account'
  | 'merge_account'
  | 'set_balance'
  | 'remove_balance'
  | 'set_rate'
  | 'delete_rate'
  | 'add_schedule'
  | 'update_schedule'
  | 'stop_schedule'
  | 'resume_schedule'
  | 'remove_schedule'
  | 'add_book'
  | 'rename_book'
  | 'invite'
  | 'withdraw'
  | 'set_role'
  | 'join'
  | 'leave'
  | 'remove_member'
  | 'undo'
  | 'redo';

export interface Change {
  changeId: string;
  kind: ChangeKind;
  description: string;
  at: string;
  /** Empty for a schedule's occurrence. */
  runId: string;
  caller: 'model' | 'direct' | 'schedule';
  author: Author;
  undone: boolean;
  /** For an undo or redo: the original change. */
  of?: string;
  /** For a change to one entry. Null where the entry was not, or is no longer, in the book. */
  before?: Item | null;
  after?: Item | null;
  /** For an import or move: the entries that it wrote. */
  count?: number;
}

export interface ListChangesArgs extends InBook {
  id?: string;
  kind?: ChangeKind;
  before?: string;
  pageSize?: number;
  /** Only these changes, to learn whether they are undone. */
  changeIds?: string[];
}

export interface History extends Result {
  changes: Change[];
  hasMore: boolean;
}

export interface UndoArgs extends InBook {
  changeId?: string;
}

export interface UndoResult extends Written {
  undone: Change;
  /** The entry as it now stands, where one was restored. */
  item?: Item;
}
