import type { Author, InBook, Money, Page, Result, Written } from './common.js';
import type { Item } from './items.js';

/** A `person` account is money owed: above zero they owe the user, below zero the user owes them. */
export type AccountKind = 'cash' | 'bank' | 'card' | 'wallet' | 'investment' | 'loan' | 'person';

export interface Account {
  id: string;
  /** Another member's is "Visa (Sam)" where "Visa" would also fit one more account. */
  name: string;
  kind: AccountKind;
  currency: string;
  /** Signed: what the user owes is negative. */
  balance: number;
  /** The latest stated balance, less what the one before it and the entries between them give. */
  unexplained: number;
  /** An investment has this, and nothing unexplained: at its latest stated balance, and since its first. */
  gain?: { latest: number; total: number; since: string };
  /** A loan's, in percent a year. */
  interestRate?: number;
  /** The day of the latest stated balance. */
  statedOn?: string;
  aliases: string[];
  /** In a shared book: whose it is. A joint account has none. */
  owner?: Author;
  last4?: string;
  holder?: string;
  /** Whether it is the caller's default. */
  isDefault: boolean;
  archived: boolean;
  statementDay?: number;
  dueDay?: number;
  /** What its last statement left to pay, less what was credited since. Absent where the book cannot know that. */
  due?: { amount: number; statementDate: string; dueDate?: string };
}

export interface EditAccountArgs extends InBook {
  action: 'add' | 'update' | 'archive' | 'merge';
  name: string;
  /** For `update`, the new name. For `merge`, the account to merge into. */
  to?: string;
  kind?: AccountKind;
  currency?: string;
  aliases?: string[];
  /** A member's id or name. A new account is the caller's, unless it is a person or `clear` has `owner`. */
  owner?: string;
  last4?: string;
  /** The whole number, by which bills find the account. No result gives it back. */
  number?: string;
  /** The name on a wallet's bills. */
  holder?: string;
  isDefault?: boolean;
  /** A day of the month. 0 removes it. */
  statementDay?: number;
  dueDay?: number;
  /** A loan's, in percent a year. 0 removes it. */
  interestRate?: number;
  /** For `add`: today's balance. */
  balance?: number;
  /** For `update`: false brings an archived account back. */
  archived?: boolean;
  /** Fields to take off. */
  clear?: ('owner' | 'last4' | 'number' | 'holder')[];
  /** For `merge`: the two are one real account, so their balances are not added together. */
  duplicate?: boolean;
}

export interface AccountResult extends Written {
  account: Account;
}

export interface ListAccountsArgs extends InBook {
  /** Only this one, with its `statedBalances`. */
  account?: string;
  date?: string;
  convertTo?: string;
  /** Archived accounts are otherwise listed only while they have a balance. */
  includeArchived?: boolean;
  /** Also give `history`, for this many months. */
  months?: number;
}

export interface NetWorth {
  netWorth: Money[];
  /** With `convertTo`. What has no rate is in `unconverted`, and not in `amount`. */
  converted?: Money & { unconverted: Money[] };
}

export interface StatedBalance {
  date: string;
  amount: number;
  /** How far it is from what the one before it and the entries between them give. */
  unexplained: number;
  /** An investment's, in place of that. */
  gain?: number;
}

export interface AccountList extends Result, NetWorth {
  date: string;
  accounts: Account[];
  /** With `account`: the latest 24 up to `date`, newest first. */
  statedBalances?: StatedBalance[];
  /** Whether there are earlier ones. */
  hasMore?: boolean;
  /** The last day of each earlier month, and then `date`. */
  history?: (NetWorth & {
    date: string;
    /** Which accounts had an entry or a stated balance by then. The others count with their first known balance. */
    known: 'all' | 'some' | 'none';
  })[];
}

export interface SetBalanceArgs extends InBook {
  account: string;
  /** It corrects one that was stated for the same day. */
  amount?: number;
  /** In place of `amount`: takes that day's away. */
  remove?: boolean;
  date?: string;
}

export interface ListAccountItemsArgs extends InBook, Partial<Page> {
  account: string;
}

export interface AccountItemPage extends Result, Page {
  account: Account;
  /** Newest first. `change` and `balance` are in the account's currency, and `bookedOn` is the day it counts there. */
  items: (Item & { change: number; balance: number; bookedOn: string })[];
  total: number;
}
