import type { Budget } from './budgets.js';
import type { Author, InBook, Money, Page, Result, Written } from './common.js';
import type { Rule, Side } from './reviews.js';

export type ItemType = 'expense' | 'income' | 'refund' | 'transfer';

/** A share of an entry: a category's, or an account's, which then owes it. */
export interface Split {
  amount: number;
  category?: string;
  account?: string;
  /** The share in its account's currency, where that is not the entry's. */
  accountAmount?: number;
}

/** What an entry says, but for its day. Accounts and categories are given by name. */
export interface ItemContent {
  type: ItemType;
  /** With `splits`, the largest share's. */
  category: string;
  amount: number;
  currency: string;
  title: string;
  remark: string;
  /** What paid or received. For a transfer, where it came from. */
  account?: string;
  /** What `account` was charged or credited, where its currency is not the entry's. */
  accountAmount?: number;
  accountCurrency?: string;
  toAccount?: string;
  /** What arrived in `toAccount`, where its currency is not the entry's. */
  toAmount?: number;
  toCurrency?: string;
  splits?: Split[];
  tags?: string[];
}

export interface ReceiptInfo {
  name: string;
  contentType: string;
  size: number;
}

/** An entry, as tools show it. */
export interface Item extends ItemContent {
  id: string;
  date: string;
  merchant?: string;
  /** Who recorded it. The states in a change's `before` and `after` have none. */
  author?: Author;
  /** `get_receipt` gives the file. */
  receipt?: ReceiptInfo;
  scheduleId?: string;
  /**
   * Where several sources show this payment: what each says. `update_item` with `separate` parts them.
   * `list_items` with `ids` also gives the row of an entry that has only one.
   */
  sides?: Side[];
}

/** The arguments that say what an entry is. */
export type ItemFields = Partial<Omit<ItemContent, 'accountCurrency' | 'toCurrency'>>;

export interface CreateItemArgs extends InBook, ItemFields {
  amount: number;
  title: string;
  date?: string;
  /** The id of an uploaded file, which the entry then keeps. */
  receipt?: string;
  /** The text of the bank's message that it is read from. The same text on the same day is one entry. */
  sms?: string;
}

export interface ItemIdArgs extends InBook {
  id: string;
}

export type ClearedField = 'account' | 'toAccount' | 'splits' | 'tags' | 'receipt';

export interface UpdateItemArgs extends ItemIdArgs, ItemFields {
  date?: string;
  receipt?: string;
  /** Fields to take off the entry. */
  clear?: ClearedField[];
  /** Parts a joined entry into one for each of its `sides`. They are not joined again. */
  separate?: boolean;
}

export interface ItemResult extends Written {
  item: Item;
  previous?: Item;
  /** The budgets that it counts against and that are near or past their limit. */
  budgets?: Budget[];
  /** The SMS was recorded before, so nothing was added. `item` and `changeId` are the earlier ones. */
  isRepeat?: true;
  /** How a new entry stands to its account's stated balances, where that needs saying. */
  balanceNote?: string;
  /** The open review that the entry is now in, for `answer_review`. */
  reviewId?: string;
  /** After the correction of an imported entry: the rule that would do the same for later rows. */
  offeredRule?: Rule;
}

/** Selects entries, for lists, sums, moves and exports. */
export interface ItemFilter extends InBook {
  month?: string;
  startDate?: string;
  endDate?: string;
  category?: string;
  /** One phrase in the title, remark or merchant. */
  keyword?: string;
  /** Words in any order, each in the text, or a tag, a category or an amount. */
  search?: string;
  account?: string;
  tag?: string;
  /** What to leave out. Each is a category, an account, a `#tag`, or else a phrase in the text or a tag. */
  exclude?: string[];
  /** A member's id or name, or `me`. */
  member?: string;
  type?: ItemType;
  minAmount?: number;
  maxAmount?: number;
  currency?: string;
}

export interface ListItemsArgs extends ItemFilter, Partial<Page> {
  /** Only these entries, to learn their present state. Deleted ones are left out. */
  ids?: string[];
  sort?: 'newest' | 'largest';
}

export interface ItemPage extends Result, Page {
  /** Sorted by `largest`, an item has the `cost` that it is ranked by, where that is not its amount. */
  items: (Item & { cost?: Money })[];
  total: number;
}

export interface MoveItemsArgs extends ItemFilter {
  toCategory: string;
}

export interface ReceiptResult extends Result {
  /** For `GET /v1/files/{id}`. */
  fileId: string;
  fileName: string;
}
