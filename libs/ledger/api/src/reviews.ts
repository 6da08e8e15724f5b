import type { AccountKind } from './accounts.js';
import type { InBook, Money, Page, Result, Written } from './common.js';
import type { Item, ItemType } from './items.js';

/** What one source says of a payment: a typed entry, a bank's SMS or a bill's row. */
export interface Side extends Money {
  from: 'typed' | 'sms' | 'bill';
  /** Its own title or description, whole. */
  text: string;
  date: string;
  type: ItemType;
  /** Whether the money came into `account`. */
  isIncoming: boolean;
  /** Null where it names none. */
  account: string | null;
  /** A transfer's other side, where it names one. */
  otherAccount?: string;
  /** The entry that it is part of. A row that a dry run would add has none. */
  itemId?: string;
  /** In an import's report: its row, where it is from that bill. */
  row?: number;
}

export type MatchAnswer = 'same' | 'different';

/** Whether two sides are one payment. */
export interface MatchReview {
  id: string;
  kind: 'match';
  sides: [Side, Side];
  /** How the book counts them until someone answers. */
  assumed: MatchAnswer;
  /** `same` would make them the two ends of one transfer. */
  isTransfer: boolean;
  /** Why it is not sure, in the user's language. */
  reason: string;
}

/** What kind of payment a row is. */
export interface TypeReview {
  id: string;
  kind: 'type';
  side: Side;
  assumed: ItemType;
  choices: ItemType[];
  reason: string;
  /** For a transfer whose other side is unknown: the account that `answer_review` can add for it. */
  newAccount?: { name: string; kind: AccountKind };
}

export type Review = MatchReview | TypeReview;

export interface ListReviewsArgs extends InBook, Partial<Page> {
  /** Only these, to learn whether they are still open. */
  ids?: string[];
}

/** Newest first. */
export interface ReviewPage extends Result, Page {
  reviews: Review[];
  total: number;
}

export interface ReviewAnswer {
  id: string;
  /** `same` or `different` for a match, and a type for a type. */
  answer: MatchAnswer | ItemType;
  /** With `transfer`: the other side. It is added if it is the review's `newAccount`, or `accountKind` is given. */
  account?: string;
  accountKind?: AccountKind;
}

/** One answer, or up to 200 `answers` as one change. */
export interface AnswerReviewArgs extends InBook, Partial<ReviewAnswer> {
  answers?: ReviewAnswer[];
}

export interface AnswerResult extends Written {
  /** The entries that the answers were about, as they now stand. */
  items: Item[];
  /** How many reviews are still open. An answer can settle others, or open the next best pair. */
  remaining: number;
  /** Rules that would decide such rows from now on. Give one to `edit_rule` to add it. */
  offeredRules: Rule[];
}

/** The open reviews that touch a summary, and the most that their answers could move its spending and income. */
export interface InReview {
  count: number;
  amounts: Money[];
}

/** Rows whose counterparty has these words get `category`, or are transfers to or from `account`. */
export interface Rule {
  counterparty: string;
  category?: string;
  account?: string;
}

export interface RuleList extends Result, Page {
  rules: Rule[];
  total: number;
}

export type ListRulesArgs = InBook & Partial<Page>;

/** `add` replaces the counterparty's rule. `apply` runs one rule, or with no `counterparty` all, over earlier rows. */
export interface EditRuleArgs extends InBook, Partial<Rule> {
  action: 'add' | 'remove' | 'apply';
  /** With `add`: also applies it to earlier rows, in the same change. */
  applyToPast?: boolean;
}

export interface RuleResult extends Written {
  rule?: Rule;
  /** How many entries it changed. */
  changed: number;
}
