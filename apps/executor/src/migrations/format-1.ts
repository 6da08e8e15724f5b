import type { ChangeKind, ItemType } from '#ledger/api';
import type { Types } from '#toolkit';
import type { Stamp } from '../core/entry/stamp.js';

// The documents of format 1, in which each user had one ledger and an entry had one category.

export interface Ledger {
  _id: Types.ObjectId;
  userId: string;
  seq: number;
  categories?: CategoryRecord[];
  budgets?: { category: string | null; currency: string; limitMinor: number }[];
  batches?: Types.ObjectId[];
}

export interface CategoryRecord {
  key: string;
  name?: string;
  aliases: string[];
  mergedInto?: string;
}

export interface Facts {
  type: ItemType;
  category: string;
  amountMinor: number;
  currency: string;
  title: string;
  date: string;
  remark: string;
}

export interface State extends Facts {
  deleted: boolean;
  changeId: Types.ObjectId | null;
}

interface Authorship {
  at: Date;
  runId: string;
  caller: 'model' | 'direct';
  undone: boolean;
}

export interface Item extends State {
  _id: Types.ObjectId;
  userId: string;
  itemId: Types.ObjectId;
  stamp: Stamp;
  /** A typed entry's first version was its own row in the history. */
  creation?: Authorship & { facts: Facts };
  origins?: string[];
  source?: string;
  merchant?: string;
  batchId?: Types.ObjectId | null;
  replacedIn?: Types.ObjectId[];
}

/** An undo held its original's effects as they were first made. A field that was not set may be null. */
export interface Change extends Authorship {
  _id: Types.ObjectId;
  userId: string;
  stamp: Stamp;
  seq: number;
  kind: ChangeKind;
  of?: { id: Types.ObjectId; kind: ChangeKind } | null;
  took?: { stamp: Stamp; runId: string } | null;
  itemId?: Types.ObjectId | null;
  item?: { before: State; after: State } | null;
  batch?: { count: number; label: string } | null;
  category?: { key: string; before: CategoryRecord | null; after: CategoryRecord | null } | null;
  budgets?: { category: string | null; currency: string; before: number; after: number }[] | null;
}

export interface Staging {
  _id: Types.ObjectId;
  userId: string;
  startedAt: Date;
}
