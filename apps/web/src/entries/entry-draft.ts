import type { Account, ItemContent, ItemFields, ItemType } from '#ledger/api';
import { parseAmount } from './parse-amount';
import { sumOf } from './spending';

export interface SplitDraft {
  amount: string;
  category?: string;
  account?: string;
  /** Kept from the stored entry for as long as the share is not edited. */
  accountAmount?: number;
}

/** An entry as it stands in a form. An empty text is a field that is left out. */
export interface EntryDraft {
  type: ItemType;
  amount: string;
  currency: string;
  /** Until it is, the currency follows the account. */
  isCurrencyChosen: boolean;
  title: string;
  category: string;
  /** It was typed under "Add category", so it is to be added even where it is another's alias. */
  isCategoryNew: boolean;
  remark: string;
  account: string;
  accountAmount: string;
  toAccount: string;
  toAmount: string;
  splits: SplitDraft[];
  tags: string;
}

export function draftOf(entry: Partial<ItemContent>, currency: string): EntryDraft {
  return {
    type: entry.type ?? 'expense',
    amount: String(entry.amount ?? ''),
    currency: entry.currency ?? currency,
    isCurrencyChosen: entry.currency !== undefined,
    title: entry.title ?? '',
    category: entry.category ?? '',
    isCategoryNew: false,
    remark: entry.remark ?? '',
    account: entry.account ?? '',
    accountAmount: String(entry.accountAmount ?? ''),
    toAccount: entry.toAccount ?? '',
    toAmount: String(entry.toAmount ?? ''),
    splits: entry.splits?.map((split) => ({ ...split, amount: String(split.amount) })) ?? [],
    tags: entry.tags?.join(', ') ?? '',
  };
}

/** An account's currency, where it is not the entry's. */
export function otherCurrency(name: string, draft: EntryDraft, accounts: Account[]): string | undefined {
  const currency = accounts.find((account) => account.name === name)?.currency;
  return currency === draft.currency ? undefined : currency;
}

/** What the shares leave of the amount. Below zero they exceed it. */
export const unsplit = ({ amount, splits }: EntryDraft): number =>
  sumOf([parseAmount(amount) ?? 0, ...splits.map((split) => -(parseAmount(split.amount) ?? 0))]);

/** The words of a list that was typed with commas. */
export const listIn = (typed: string): string[] =>
  [...new Set(typed.split(/[,，、]/).map((word) => word.trim()))].filter(Boolean);

/** The tool's arguments, from only those fields that the form shows for the entry's type. */
export function fieldsOf(
  draft: EntryDraft,
  accounts: Account[],
  untitled: string,
): ItemFields & { amount: number; title: string } {
  const { type, currency, remark, account } = draft;
  const isTransfer = type === 'transfer';
  const toAccount = isTransfer ? draft.toAccount : '';
  const splits = isTransfer ? [] : draft.splits.map((split) => ({ ...split, amount: parseAmount(split.amount)! }));
  const category = isTransfer || splits.length > 0 ? undefined : draft.category.trim();
  const tags = listIn(draft.tags);
  const inOwnCurrency = (name: string, typed: string): number | undefined =>
    otherCurrency(name, draft, accounts) ? (parseAmount(typed) ?? undefined) : undefined;
  return {
    type,
    amount: parseAmount(draft.amount)!,
    currency,
    title: draft.title.trim() || category || splits[0]?.category || untitled,
    category,
    remark,
    account: account || undefined,
    accountAmount: inOwnCurrency(account, draft.accountAmount),
    toAccount: toAccount || undefined,
    toAmount: inOwnCurrency(toAccount, draft.toAmount),
    splits: splits.length > 0 ? splits : undefined,
    tags: tags.length > 0 ? tags : undefined,
  };
}

export const CLEARABLE = ['account', 'toAccount', 'splits', 'tags'] as const;
/** The ledger checks these against each other, so a change to one restates those that follow from it. */
const MONEY = ['type', 'amount', 'currency', 'account', 'toAccount'];
const FOLLOWING = ['accountAmount', 'toAmount', 'splits'];

/** Only what was edited, so that a change made elsewhere meanwhile is not written over. */
export function changesBetween<Fields extends object, Cleared extends keyof Fields>(
  before: Fields,
  after: Fields,
  clearable: readonly Cleared[],
): Partial<Fields> & { clear?: Cleared[] } {
  const differs = (name: string): boolean =>
    JSON.stringify(before[name as keyof Fields]) !== JSON.stringify(after[name as keyof Fields]);
  const isSent = (name: string): boolean => differs(name) || (FOLLOWING.includes(name) && MONEY.some(differs));
  const changed = Object.entries(after).filter(([name, value]) => value !== undefined && isSent(name));
  const clear = clearable.filter((name) => before[name] && !after[name]);
  return { ...(Object.fromEntries(changed) as Partial<Fields>), ...(clear.length > 0 && { clear }) };
}
