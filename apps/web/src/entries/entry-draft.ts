import type { ItemContent, ItemType } from '#ledger/api';

/** What an amount came to in an account's own currency. It is about one account and currency, and lapses with either. */
export interface Charge {
  typed: string;
  account: string;
  currency: string;
  /** One that the form opened with also lapses when this amount is edited. */
  amount?: number;
}

export interface ShareDraft {
  amount: string;
  category?: string;
  account?: string;
  charge?: Charge;
  /** Set where `account` was typed under "Add a person": the currency that they will owe in. */
  newIn?: string;
}

/** What has been typed and chosen in an entry's form. `formOf` says what that shows and sends. */
export interface EntryDraft {
  type: ItemType;
  amount: string;
  /** Until one is chosen, the currency follows the account. */
  currency?: string;
  title: string;
  category: string;
  /** It was typed under "Add category", so it is to be added even where it is another's alias. */
  isCategoryNew: boolean;
  remark: string;
  /** Undefined until it is chosen, and empty where the choice is no account. */
  account?: string;
  toAccount?: string;
  accountCharge?: Charge;
  toCharge?: Charge;
  shares: ShareDraft[];
  tags: string;
  /** The currency of each account that the entry came with, since an archived one may not be listed. */
  currencies: Record<string, string>;
}

/** A new entry's form, with whatever is known of it. */
export function draftOf(entry: Partial<ItemContent> = {}): EntryDraft {
  const { currency, account, toAccount } = entry;
  const chargeOf = (name?: string, charged?: number, amount?: number): Charge | undefined =>
    name && charged && currency ? { typed: String(charged), account: name, currency, amount } : undefined;
  return {
    type: entry.type ?? 'expense',
    amount: String(entry.amount ?? ''),
    currency,
    title: entry.title ?? '',
    // A transfer's category is only a label, which no expense should start from.
    category: entry.type === 'transfer' ? '' : (entry.category ?? ''),
    isCategoryNew: false,
    remark: entry.remark ?? '',
    account,
    toAccount,
    accountCharge: chargeOf(account, entry.accountAmount, entry.amount),
    toCharge: chargeOf(toAccount, entry.toAmount, entry.amount),
    shares: (entry.splits ?? []).map(({ amount, category, account, accountAmount }) => ({
      ...{ amount: String(amount), category, account },
      charge: chargeOf(account, accountAmount, amount),
    })),
    tags: entry.tags?.join(', ') ?? '',
    currencies: {},
  };
}

/** The form of an entry or a schedule that is stored. An account that it lacks is none by choice. */
export function draftOfStored(entry: ItemContent): EntryDraft {
  const { type, currency, account = '', accountCurrency = currency, toAccount, toCurrency = currency } = entry;
  return {
    ...draftOf(entry),
    account,
    toAccount: type === 'transfer' ? (toAccount ?? '') : undefined,
    currencies: { [account]: accountCurrency, [toAccount ?? '']: toCurrency },
  };
}

/** The words of a list that was typed with commas. */
export const listIn = (typed: string): string[] =>
  [...new Set(typed.split(/[,，、]/).map((word) => word.trim()))].filter(Boolean);
