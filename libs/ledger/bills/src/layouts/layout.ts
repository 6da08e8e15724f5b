import type { AccountKind, ItemType } from '#ledger/api';
import type { DateOrder, SignMeaning, Wording } from '../bill.js';
import type { Side } from '../cells/number.js';
import type { Role } from '../table/column-names.js';

/** What a row is. In a text, `{Heading}` stands for the row's cell, and `{name}` for a named group of `when`. */
export interface Verdict {
  skip?: 'not_paid' | 'not_a_payment';
  /** Money moved, whatever the row's status says. */
  isPaid?: true;
  type?: ItemType;
  /** Which way an amount above zero went, for `account`. */
  flow?: Side;
  /** Empty for an account that cannot be known. */
  account?: string;
  /** A transfer's other side. */
  other?: string;
  /** The row may be half of a transfer, whose other half has the same day, and the same text here or else amount. */
  half?: string | true;
  /** The row's amount is in the columns `otherAmount` and `otherCurrency`, and any fee was someone else's. */
  isOnOtherSide?: true;
  hasCoupon?: true;
  party?: string;
  category?: string;
}

/** It applies where each of these columns exists and its cell matches. An earlier rule overrules a later one. */
export interface Rule extends Verdict {
  when: Record<string, RegExp>;
}

/** What is known of one maker's files. The general reader finds whatever is left out. */
export interface Layout {
  name: Wording;
  /** The columns that tell it from every other layout. `a|b` is either. */
  headings: string[];
  /** Columns that the general reader would miss or mistake, best first. An empty list means none. */
  columns?: Partial<Record<Role, string[]>>;
  /** The account that the bill is of, and what its rows call it. */
  account?: { name: string; kind: AccountKind; aliases?: string[] };
  /** `wallet`: it states each row's direction, so words change no type. `book`: it holds all of a user's accounts too. */
  family?: 'wallet' | 'book';
  /** `either` where signs mean nothing, and the rules give every row's flow. */
  positiveIs?: SignMeaning | 'either';
  /** It has no types, so money that comes into a category that is mostly spent from is a refund. */
  hasSignedCategories?: true;
  dateOrder?: DateOrder;
  currency?: string;
  /**
   * Whether a fee in a column of its own is charged on top of the amount. `withheld`: a transfer's fee is taken from
   * what arrives, and any other row's is not counted.
   */
  fee?: 'added' | 'included' | 'withheld';
  /** It lists what a card paid in for a purchase as a row of its own. See `markFunding`. */
  listsFunding?: true;
  /** Version 0.2 did not know all of its files, and may have stored a row with the opposite direction. */
  wasMisread?: true;
  rules?: Rule[];
  /** For a format with no columns of its own. It is stored with each row. */
  source?: string;
}

/** A made-up bill, and what it must give. `layouts.spec.ts` reads every one. */
export interface Sample {
  text: string;
  /** Each row as "type amount", then its account, and `>` or `<` with a transfer's other side. */
  gives: string[];
}

export interface KnownLayout extends Layout {
  sample: Sample;
}
