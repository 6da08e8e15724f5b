import type { AccountKind } from './accounts.js';
import type { InBook, Period, Result, Written } from './common.js';
import type { Item, ItemFilter, ItemType } from './items.js';
import type { Side } from './reviews.js';
import type { Total } from './summary.js';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export type DecimalMark = 'point' | 'comma';
export type SignMeaning = 'spending' | 'income';

/** Each is a column's name, or its number counted from 1. */
export interface ColumnChoices {
  date?: string;
  amount?: string;
  debit?: string;
  credit?: string;
  direction?: string;
  description?: string;
}

/** What a user can tell the reader where the file cannot. */
export interface BillAnswers {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  positiveIs?: SignMeaning;
  currency?: string;
  encoding?: string;
  /** Reads only this sheet of a workbook, or this file of a ZIP. */
  sheet?: string;
  columns?: ColumnChoices;
  /** Of a ZIP or a PDF. A secret: only a direct call may give it, and each call must give it again. */
  password?: string;
}

export interface ImportBillArgs extends InBook, BillAnswers {
  fileId: string;
  dryRun?: boolean;
  /** The account that the bill is of. It must exist. */
  account?: string;
  /** Sends an account that the bill names (a `named` of the report) to one of the book's. */
  accounts?: { named: string; account: string }[];
  /**
   * `auto` (the default) joins sure pairs, and takes the likelier reading of the others, with a review. `keep` joins
   * only sure pairs of two bills' rows. `merge` joins the pairs with no review; a direct call leaves out those whose
   * categories clash.
   */
  onMatch?: 'auto' | 'keep' | 'merge';
  /** Rows whose pairs are one payment. Without `onMatch`, it means `keep` for the other rows. */
  mergeRows?: number[];
  /** Rows whose pairs are two payments. */
  keepRows?: number[];
  /** Sets the type of rows, such as the doubtful ones. */
  rowTypes?: { row: number; type: ItemType }[];
  /** Imports a bill although its report has `unproven`. */
  acceptUnproven?: boolean;
}

/** The fields of an `ambiguous_bill` or `unreadable_bill` failure, beside its code and message. */
export interface BillQuestion {
  /** The argument that answers it. */
  argument?: keyof BillAnswers | 'acceptUnproven';
  choices?: readonly string[];
}

/** `row` is numbered as in a spreadsheet. The numbers run on through a workbook's later sheets. */
export type BillRowView = { row: number } & Pick<Item, 'date' | 'type' | 'amount' | 'currency' | 'title'>;

export type NewRow = BillRowView & Pick<Item, 'category' | 'account' | 'toAccount'>;

export type SkipCode = 'not_paid' | 'no_amount' | 'not_a_payment' | 'unreadable';

/** An account that rows go to. */
export interface BillAccount {
  /** As the bill writes it. Empty for the account of a bill that names none. */
  named: string;
  /** In the book. */
  name: string;
  kind: AccountKind;
  currency: string;
  /** Whether the import adds it. */
  isNew: boolean;
  rows: number;
}

/** A row of the bill, and what else shows the same payment, or may. */
export interface BillPair {
  row: number;
  /** The bill's row first. */
  sides: [Side, Side];
  /** The two are the ends of one transfer. */
  isTransfer: boolean;
  /** Whether the import counts them as one. `mergeRows` and `keepRows` overrule it. */
  joined: boolean;
  /** Why it is not sure. A pair with a reason stays open as a review. */
  reason?: string;
}

/** A bill's rows against the book, once it is imported, over the days that the bill covers. */
export interface BookCheck extends Period {
  account: string;
  currency: string;
  agrees: boolean;
  /** What the book moves the account by, less what the bill does. */
  difference: number;
}

/** A bill's rows against its own balances or totals. */
export interface BalanceCheck {
  against: 'balance' | 'totals';
  /** In the book, where the rows go to one. */
  account?: string;
  currency: string;
  agrees: boolean;
  /** The bill states one balance alone, so `agrees` proves nothing. */
  nothingCompared?: true;
  /** What the bill states, less what its rows give. */
  difference: number;
  /** The first row at which a running balance does not follow. */
  row?: number;
  /** With an `account`, it becomes a stated balance. */
  closing?: { date: string; amount: number };
}

export interface ImportReport extends Result {
  /** A dry run has none. */
  changeId?: string;
  dryRun: boolean;
  source: 'alipay' | 'wechat' | 'tallyline' | 'bank';
  /** The known layout or format, in the user's language. */
  layout?: string;
  imported: number;
  /** Rows that the book holds already, those merged now included. */
  duplicates: number;
  merged: number;
  /** Entries that were there, and that the import puts on an account or moves to another. */
  placed: number;
  /** False where the book has all that the bill says. */
  hasChanges: boolean;
  skippedCount: number;
  skipped: { row: number; code: SkipCode; reason: string }[];
  pairCount: number;
  /** Those that are not sure come first. A pair that an earlier import left open is listed again. */
  pairs: BillPair[];
  /** How many reviews the bill's rows are in, of pairs and of types. */
  reviewCount: number;
  possibleDuplicateCount: number;
  /** The `pairs` that are not sure, or that `merge` or `mergeRows` settled. `likely` means that their words or categories agree. */
  possibleDuplicates: (BillRowView & { item: Pick<Item, 'id' | 'date' | 'title'>; likely: boolean; merged: boolean })[];
  doubtfulCount: number;
  /** New rows whose type is a guess that changes a total. `rowTypes` settles them. */
  doubtful: (BillRowView & { reason: string; choices: ItemType[] })[];
  accounts: BillAccount[];
  /** How many rows go to no account. `account` gives them one. */
  withoutAccount: number;
  checks: BalanceCheck[];
  /** For each account of which the bill is a statement, and which the book had already. */
  bookChecks: BookCheck[];
  /** Why the rows must be looked at first. The import then needs `acceptUnproven`. */
  unproven?: string;
  /** The answers that were taken from an earlier bill of this layout. Giving one overrules it. */
  remembered?: BillAnswers;
  /** Of the imported rows. */
  totals: Total[];
  /** How many of the imported rows are filed under Other. `list_unsorted` lists their merchants. */
  unsorted: number;
  /** In a dry run: the commonest merchants among them. `sort_merchants` makes rules for these before the import. */
  unsortedMerchants?: { merchant: string; count: number }[];
  sample?: NewRow[];
  /** In a direct dry run: the new entries, newest first, each with the types that `rowTypes` can give it. */
  newRows?: (NewRow & { choices: ItemType[] })[];
  warnings: string[];
}

export type ExportFormat = 'csv' | 'xlsx' | 'beancount';

export interface ExportItemsArgs extends ItemFilter {
  format?: ExportFormat;
}

export interface ExportResult extends Result {
  /** For `GET /v1/files/{id}`. */
  fileId: string;
  fileName: string;
  count: number;
}

export interface ListUnsortedArgs extends InBook {
  pageNum?: number;
}

/** The merchants whose entries are under Other, the most frequent first. A typed entry's title is its merchant. */
export interface UnsortedMerchants extends Result {
  merchants: { merchant: string; count: number; example?: string }[];
  /** Of merchants, on all pages. */
  total: number;
  /** The categories to choose from. */
  categories: string[];
}

export interface SortMerchantsArgs extends InBook {
  groups: { category: string; merchants: string[] }[];
}

export interface SortResult extends Written {
  /** How many rules it wrote. */
  rules: number;
  moved: number;
}
