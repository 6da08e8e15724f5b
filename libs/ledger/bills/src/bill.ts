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

/**
 * What the file says of a row, whoever imports it and wherever. It is stored, so a change in how rows are read must
 * leave it alone or list the old one in `formerly`. A field is absent where the file lacks or spoiled it.
 */
export interface Identity {
  /** The day, direction, amount and currency as written, or the entry's id in the ledger's own export. */
  key: string;
  /** The bank's own id. Some banks renew their ids with each download. */
  id?: string;
  account?: string;
  /** `HH:mm` or `HH:mm:ss`. */
  time?: string;
  party: string;
  text: string;
  /** Names the purchase of a refund that has no row of its own. Such a row holds all that was refunded so far. */
  refundOf?: string;
}

/** What an earlier release may have stored for a row that it read differently. */
export interface FormerIdentity extends Identity {
  /** That release made one row of what is now several, so this identity makes all of them known. */
  isShared?: true;
}

/** An account as a bill names it. */
export interface NamedAccount {
  /** Empty where the bill does not name its own account. */
  name: string;
  /** Its whole number or IBAN, without spaces and leading zeros. Absent where the file masks or rounds it. */
  number?: string;
  /** Whose it is, as the bill says. It tells two members' wallets apart. */
  holder?: string;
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
  /** Its place in `Bill.parts`. */
  part: number;
  /** The day of the payment, in the importer's zone where the file gives a time in UTC. */
  date: string;
  /** The day on which `account` booked it, where that is another. */
  bookedOn?: string;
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
  formerly?: FormerIdentity[];
  account?: NamedAccount;
  /** The wallet whose bill this is, also where a card paid. */
  wallet?: NamedAccount;
  /** A coupon paid part of it, so the card may show less. */
  hasCoupon?: true;
  /** The file's own fields show that a merchant was paid. */
  isPurchase?: true;
  /** A transfer's other side. */
  other?: NamedAccount;
  /** The day on which `other` booked it, where that is not `date`. */
  otherBookedOn?: string;
  /** The counterparty's whole account number, in the form of `NamedAccount.number`. */
  otherNumber?: string;
  tags?: string[];
  splits?: { amountMinor: number; category?: string; account?: NamedAccount }[];
  doubt?: Doubt;
  /** For a refund, where the bill tells it. */
  purchase?: { id: string; isInBill: boolean };
  /** For the ledger's own export: the id that the entry had in the book where it was first recorded. */
  firstId?: string;
}

export interface Skip {
  row: number;
  code: SkipCode;
  reason: Wording;
}

/** A bill's rows against its own balances or totals. */
export interface Check {
  against: 'balance' | 'totals';
  /** Its place in `Bill.parts`. */
  part: number;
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

export interface Period {
  first: string;
  last: string;
}

/** A sheet, a file of a ZIP, or one account's statement. Parts may overlap, as separate uploads may. */
export interface Part {
  name: string;
  /** The days that it says it covers, and those of its rows. */
  period?: Period;
}

/** A row of an earlier bill that the bank has taken back. */
export interface Withdrawn {
  part: number;
  source: string;
  /** As in `Identity`. */
  id: string;
  account?: NamedAccount;
}

/** An account as the ledger's own export lists it, whether or not it has entries. */
export interface ExportedAccount {
  account: NamedAccount;
  currency: string;
  last4?: string;
  aliases?: string[];
  isArchived?: true;
  statementDay?: number;
  dueDay?: number;
  /** A loan's, in percent a year. */
  rate?: number;
  /** What it held at the end of each day for which a balance was stated. */
  balances: { date: string; amountMinor: number }[];
}

export type BillKind = 'alipay' | 'wechat' | 'tallyline' | 'bank';

export interface Bill {
  kind: BillKind;
  layout?: Wording;
  /** A digest of the column names, under which answers are remembered. */
  headings?: string;
  /** The earlier answers that were used. */
  remembered?: BillAnswers;
  parts: Part[];
  rows: BillRow[];
  withdrawn: Withdrawn[];
  accounts: ExportedAccount[];
  /** Why the user must look at the rows before they are imported: a PDF that its own figures do not prove. */
  unproven?: Wording;
  skipped: Skip[];
  checks: Check[];
  warnings: Wording[];
}
