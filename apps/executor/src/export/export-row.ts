import type { AccountKind, ItemType } from '#ledger/api';

export interface ExportAccount {
  name: string;
  kind: AccountKind;
  currency: string;
}

/** A line of an entry, with names in place of keys. */
export interface ExportLine {
  account?: ExportAccount;
  category?: string;
  /** Above zero into the account or category. */
  amountMinor: number;
  /** The same in the account's currency, where that is another. */
  chargedMinor?: number;
}

/** An entry as plain data, which a thread can write without the ledger's code. */
export interface ExportRow {
  id: string;
  /** Its id in the book where it was first recorded, if that is another. */
  firstId?: string;
  date: string;
  type: ItemType;
  typeName: string;
  category: string;
  amountMinor: number;
  currency: string;
  title: string;
  remark: string;
  /** What paid or received comes first. */
  lines: ExportLine[];
  tags: string[];
  author: string;
}

/** What an account held at the end of a day. */
export interface ExportBalance {
  account: ExportAccount;
  date: string;
  amountMinor: number;
}
