import type { AccountKind, BillAnswers, DateOrder, DecimalMark, ItemType, SignMeaning, SkipCode } from '#ledger/api';

export type { BillAnswers as Answers, ColumnChoices, DateOrder, DecimalMark, SignMeaning } from '#ledger/api';

/** The reader knows no user, so it says everything in both languages. */
export interface Wording {
  zh: string;
  en: string;
}

export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy', 'ymd'];
export const DECIMAL_MARKS: readonly DecimalMark[] = ['point', 'comma'];
export const SIGN_MEANINGS: readonly SignMeaning[] = ['spending', 'income'];

export interface ReadOptions extends BillAnswers {
  /** For a bill that names none. */
  userCurrency: string;
  timeZone: string;
  /** The account that the user says the bill is of. */
  account?: { kind: AccountKind; currency: string };
  /** Earlier answers, by `Bill.headings`. One is used only where the reader would otherwise ask. */
  remembered?: Record<string, BillAnswers>;
}

/** What tells a row from others of the same day and amount. A field is absent where the file lacks or spoiled it. */
export interface Identity {
  /** The day, direction, amount and currency, or the entry's id in the ledger's own export. */
  key: string;
  id?: string;
  account?: string;
  /** `HH:mm` or `HH:mm:ss`. */
  time?: string;
  party: string;
  text: string;
  /** Names the purchase of a refund that has no row of its own. Such a row holds all that was refunded so far. */
  refundOf?: string;
}

/** An account as a bill names it. */
export interface NamedAccount {
  /** Empty where the bill does not name its own account. */
  name: string;
  /** What to add it as. */
  kind: AccountKind;
  /** Whether the bill is this account's statement. A wallet's bill also names the cards that paid. */
  isOwn?: true;
  /** Other names by which a user may have it. */
  aliases?: string[];
  /** Whether the user chose the name, in another app. Then no part of another name will do. */
  isExact?: true;
  /** What moved there, where the account's currency is not the row's. */
  charged?: { currency: string; amountMinor: number };
}

/** Why a row's type is a guess, and what else it may be. */
export interface Doubt {
  reason: Wording;
  choices: ItemType[];
}

export interface BillRow {
  /** As a spreadsheet numbers it, from 1. A fee or a refund that a row implies has that row's number. */
  row: number;
  /** The kind of bill, and for a bank the names of its date and money columns. It is stored, so it never changes. */
  source: string;
  date: string;
  type: ItemType;
  /** Whether the money came into `account`. */
  isIncoming: boolean;
  amountMinor: number;
  currency: string;
  title: string;
  remark: string;
  merchant: string;
  /** The bill's own word for the kind of payment, such as 微信红包. */
  kind: string;
  /** The bill's own category, or empty. */
  category: string;
  identity: Identity;
  account?: NamedAccount;
  /** A transfer's other side. */
  other?: NamedAccount;
  tags?: string[];
  splits?: { amountMinor: number; category?: string; account?: NamedAccount }[];
  doubt?: Doubt;
  /** Nothing but the row's words speaks against a transfer, and they may mean one. */
  mayBeTransfer?: true;
  /** For a refund, where the bill tells it. */
  purchase?: { id: string; isInBill: boolean };
  /** For the ledger's own export: the id that the entry had in the book where it was first recorded. */
  firstId?: string;
  /** The day that version 0.1 read, where that was another. */
  formerDate?: string;
}

export interface Skip {
  row: number;
  code: SkipCode;
  reason: Wording;
}

/** A bill's rows against its own balances or totals. */
export interface Check {
  against: 'balance' | 'totals';
  account?: NamedAccount;
  currency: string;
  /** What the bill states, less what its rows give. */
  differenceMinor: number;
  /** The first row at which a running balance does not follow. */
  row?: number;
  /** The bill states one balance alone, so its rows could not disagree. */
  nothingCompared?: true;
  closing?: { date: string; amountMinor: number };
}

export type BillKind = 'alipay' | 'wechat' | 'tallyline' | 'bank';

export interface Bill {
  kind: BillKind;
  layout?: Wording;
  /** A digest of the column names, under which answers are remembered. */
  headings?: string;
  /** The earlier answers that were used. */
  remembered?: BillAnswers;
  rows: BillRow[];
  skipped: Skip[];
  checks: Check[];
  warnings: Wording[];
}
