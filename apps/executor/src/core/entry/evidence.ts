import type { ItemType } from '#ledger/api';
import type { Wording } from '#ledger/bills';
import type { EntryFacts } from './entry.js';

/** What a bill's row, or a bank's SMS, says beyond the entry that it would make. */
export interface Row {
  /** `app` is another ledger's export, whose types its user chose. */
  kind: 'statement' | 'wallet' | 'app' | 'sms';
  date: string;
  bookedOn?: string;
  isIncoming?: true;
  /** The accounts whose own statement it is from. */
  statedBy?: string[];
  /** The wallet whose bill it is from, with its key if the book had that account. */
  wallet?: { name: string; account?: string };
  merchant?: string;
  /** The category that the import gave it. Any other is the user's. */
  filedAs: string;
  /** A digest of its bill's rows, by which the same bill is known again. */
  bill?: string;
  /** The first and last day of its statement. */
  period?: [string, string];
  /** Its type is a guess. With no reason, it is a transfer whose other side is unknown. */
  doubt?: { choices: ItemType[]; reason?: Wording };
  isPurchase?: true;
  hasCoupon?: true;
  /** The earlier row that differs from it only in the bank's id. */
  renews?: string;
  /**
   * Its pairs are asked about, and not joined: the user chose `keep`, or an earlier release counted both. After a merge
   * of accounts it is `always`, which also holds for a sure pair of two bills.
   */
  isKept?: true | 'always';
  /** The stored format of the release that imported it, where that was an earlier one. */
  format?: 1 | 2;
}

/** What one source says of a payment. An entry is made of one or more, and can be taken apart into them again. */
export interface Evidence {
  id: string;
  /** The entry that it makes alone. */
  facts: EntryFacts;
  /** Its title, and the category that its source gave it. Later edits leave these alone, so they part no pair. */
  text: string;
  category?: string;
  /** Absent for what a user typed or scheduled. */
  row?: Row;
  origins?: string[];
  /** Who typed or imported it: a key among the book's people. */
  author?: string;
  /** A user has set its type, accounts or amount. */
  isSettled?: true;
  /** The ids of what a user has said is the same payment, or another. */
  same?: string[];
  apart?: string[];
}

/** The first of an entry's evidence leaves out whatever the entry itself holds. */
export type StoredEvidence = Omit<Evidence, 'id' | 'facts'> & Partial<Pick<Evidence, 'id' | 'facts'>>;

/** Why a pair is not sure. */
export type PairDoubt =
  'account' | 'rival' | 'category' | 'purchase' | 'wording' | 'type' | 'coupon' | 'id' | 'day' | 'late' | 'kept';

/** An open question, about a pair or about one row's type. It is stored on one of the entries that it is about. */
export interface StoredReview {
  id: string;
  /** The ids of one or two pieces of evidence. */
  sides: string[];
  doubt?: PairDoubt;
  isJoined?: true;
  isTransfer?: true;
  /** The id of the entry that holds the other side or, where the pair is joined, its rival. */
  with?: string;
}

/** What an entry rests on. One that was typed and has met nothing has none of it. */
export interface Backing {
  evidence?: StoredEvidence[];
  /** The identities of all its rows, for the index. A deleted entry keeps them, so that no bill brings it back. */
  origins?: string[];
  merchant?: string;
  reviews?: StoredReview[];
}
