import type { QueryFilter } from 'mongoose';
import type { ItemType, ReceiptInfo } from '#ledger/api';
import { Schema, type Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { defined } from '../book/part.js';
import type { Backing } from './evidence.js';
import type { Line } from './lines.js';
import type { Stamp } from './stamp.js';

export const ENTRY = 'Entry';

/** What an entry says, but for its day. */
export interface EntryContent {
  type: ItemType;
  /** Above zero. */
  amountMinor: number;
  currency: string;
  title: string;
  remark: string;
  lines: Line[];
  tags?: string[];
}

export interface EntryFacts extends EntryContent {
  date: string;
  /** The file of its receipt. */
  attachment?: ReceiptInfo & { id: Types.ObjectId };
}

/** All that a change to one entry sets, and its undo sets back. */
export interface EntryState extends EntryFacts, Backing {
  deleted: boolean;
  /** The latest change that stands. Only that one can be undone. */
  changeId: Types.ObjectId | null;
}

/** One version of an entry. A change to one entry edits it in place; a batch adds a version beside it. */
export interface StoredEntry extends EntryState {
  _id: Types.ObjectId;
  bookId: Types.ObjectId;
  /** The id that users see, shared by the entry's versions. */
  entryId: Types.ObjectId;
  /** When it was first recorded, which orders a day's entries. */
  stamp: Stamp;
  /** A key among the book's people. */
  author: string;
  /** The book's `seq` when it was typed, which tells whether it follows a balance stated that day. */
  typedAt?: number;
  scheduleId?: string;
  /** This version counts only while this batch is published… */
  batchId?: Types.ObjectId | null;
  /** …and none of these is. */
  replacedIn?: Types.ObjectId[];
}

export type EntryQuery = QueryFilter<StoredEntry>;

export const NEWEST_FIRST = { date: -1, stamp: -1 } as const;
/** `replacedIn` comes before the date, so that a scan leaps over the versions that moves have replaced. */
export const BY_DATE = { bookId: 1, replacedIn: 1, date: -1 } as const;
export const BY_ID = { entryId: 1 } as const;
export const BY_ORIGIN = { bookId: 1, origins: 1 } as const;
export const BY_REVIEW = { bookId: 1, date: 1 } as const;

const { Mixed, ObjectId } = Schema.Types;

export const entrySchema = new Schema<StoredEntry>(
  {
    bookId: ObjectId,
    entryId: ObjectId,
    stamp: Mixed,
    author: String,
    typedAt: Number,
    type: String,
    amountMinor: Number,
    currency: String,
    title: String,
    date: String,
    remark: String,
    lines: Mixed,
    tags: Mixed,
    attachment: Mixed,
    deleted: Boolean,
    changeId: ObjectId,
    origins: { type: [String], default: undefined },
    evidence: Mixed,
    reviews: Mixed,
    merchant: String,
    scheduleId: String,
    batchId: ObjectId,
    replacedIn: { type: [ObjectId], default: undefined },
  },
  { versionKey: false, collection: 'entries' },
)
  .index(BY_DATE)
  .index(BY_ID)
  .index({ batchId: 1 }, { sparse: true })
  .index({ 'attachment.id': 1 }, { sparse: true })
  .index(BY_ORIGIN, { partialFilterExpression: { origins: { $exists: true } } })
  .index(BY_REVIEW, { partialFilterExpression: { reviews: { $exists: true } } });

/** Matches the present version of each of a book's entries, deleted ones included. */
export const presentIn = ({ id, batches }: Book): EntryQuery => ({
  bookId: id,
  batchId: { $in: [null, ...batches] },
  replacedIn: { $nin: batches },
});

/** Matches the entries that members see. Every query of entries starts from this or from `presentIn`. */
export const visibleIn = (book: Book): EntryQuery => ({ ...presentIn(book), deleted: false });

export function factsOf(entry: EntryFacts): EntryFacts {
  const { type, amountMinor, currency, title, date, remark, lines, tags, attachment } = entry;
  return {
    type,
    amountMinor,
    currency,
    title,
    date,
    remark,
    lines,
    ...(tags && { tags }),
    ...(attachment && { attachment }),
  };
}

/** Names every optional field, so that spreading it over an entry also takes off those that are gone. */
export function replacing(content: EntryFacts & Backing): EntryFacts & Backing {
  const { type, amountMinor, currency, title, date, remark, lines, tags, attachment } = content;
  const { evidence, origins, merchant, reviews } = content;
  return {
    type,
    amountMinor,
    currency,
    title,
    date,
    remark,
    lines,
    tags,
    attachment,
    evidence,
    origins,
    merchant,
    reviews,
  };
}

export const stateOf = (entry: EntryState): EntryState =>
  defined({ ...replacing(entry), deleted: entry.deleted, changeId: entry.changeId });
