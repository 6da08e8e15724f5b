import type { AccountKind, ItemType } from '#ledger/api';

export interface ExportAccount {
  name: string;
  kind: AccountKind;
  currency: string;
}

/** An account as the book lists it, whether or not it has entries. */
export interface ListedAccount extends ExportAccount {
  last4?: string;
  aliases: string[];
  archived?: true;
  statementDay?: number;
  dueDay?: number;
  /** A loan's, in percent a year. */
  rate?: number;
}

/** Those of a card's days and a loan's rate that it has, by name. */
export const listedTerms = ({ statementDay, dueDay, rate }: ListedAccount): [name: string, value: string][] =>
  Object.entries({ statementDay, dueDay, rate }).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));

/** A line of an entry, with names in place of keys. */
export interface ExportLine {
  account?: ExportAccount;
  category?: string;
  /** Above zero into the account or category. */
  amountMinor: number;
  /** The same in the account's currency, where that is another. */
  chargedMinor?: number;
  /** The day on which its account booked it, where that is not the entry's. */
  date?: string;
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

/** What an export with no filter holds beside the entries. */
export interface ExportAccounts {
  accounts: ListedAccount[];
  /** Oldest first. */
  balances: ExportBalance[];
}
