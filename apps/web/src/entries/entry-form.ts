import type { Account, ItemFields, ItemType } from '#ledger/api';
import { type Charge, type EntryDraft, listIn, type ShareDraft } from './entry-draft';
import { parseAmount } from './parse-amount';
import { sumOf } from './spending';

/** What a form knows beside its draft. */
export interface FormSetting {
  accounts: Pick<Account, 'name' | 'kind' | 'currency' | 'isDefault'>[];
  /** The user's own currency. */
  home: string;
  /** The ledger gives the default account only to a new entry. */
  isNew: boolean;
  /** The title of an entry that has neither a title nor a category. */
  typeNames: Record<ItemType, string>;
}

/** An account's part in the entry. */
export interface SideForm {
  /** Empty for no account, and undefined while one must still be chosen. */
  account?: string;
  /** Set where the account is in another currency than the entry. */
  charge?: { currency: string; typed: string };
}

export interface ShareForm extends SideForm, Pick<ShareDraft, 'amount' | 'category'> {
  /** Set where the person is yet to be added: the currency that they will owe in. */
  newIn?: string;
}

export type EntryArgs = ItemFields & { amount: number; title: string };

export interface EntryForm {
  currency: string;
  /** The title that it gets while none is typed. */
  untitled: string;
  /** Undefined where the entry has no category of its own to show. */
  category?: string;
  /** What paid or received, or a transfer's source. */
  own: SideForm;
  /** The account that `own` is while none is named. It is not sent, so a bill may still correct it. */
  byDefault?: string;
  /** Only a transfer has it. */
  to?: SideForm;
  shares: ShareForm[];
  /** What the shares leave of the amount. Below zero they exceed it. */
  unshared: number;
  /** What must be added to the book before `args` is sent. */
  additions: { category?: string; people: { name: string; currency: string }[] };
  /** The tool's arguments. They are made from the fields above, so nothing is sent that is not shown. */
  args: EntryArgs;
  /** Whether every field that shows has what it needs. */
  isComplete: boolean;
}

/** What an entry's form shows, and what it sends. */
export function formOf(draft: EntryDraft, { accounts, home, isNew, typeNames }: FormSetting): EntryForm {
  const isTransfer = draft.type === 'transfer';
  const amount = parseAmount(draft.amount) ?? 0;
  const currencyOf = (name?: string): string | undefined =>
    name ? (accounts.find((account) => account.name === name)?.currency ?? draft.currencies[name]) : undefined;

  const chosenTo = isTransfer && !(draft.account && draft.toAccount === draft.account) ? draft.toAccount : undefined;
  const currency = draft.currency ?? currencyOf(draft.account) ?? currencyOf(chosenTo) ?? home;
  const usual = accounts.find((account) => isNew && account.isDefault && account.currency === currency)?.name;
  // Money that leaves a named account, as when a friend repays, goes to the default one.
  const toAccount = chosenTo ?? (draft.account && draft.account !== usual ? usual : undefined);
  const byDefault = !isTransfer || (toAccount && toAccount !== usual) ? usual : undefined;

  const sideOf = (
    name: string | undefined,
    charge: Charge | undefined,
    of: number,
    own = currencyOf(name),
  ): SideForm => {
    // A transfer with one side makes money from nothing, so it is never one by an oversight.
    const account = name ?? (isTransfer && accounts.length > 0 ? undefined : '');
    if (!own || own === currency) return { account };
    const holds = charge && charge.account === name && charge.currency === currency && (charge.amount ?? of) === of;
    return { account, charge: { currency: own, typed: holds ? charge.typed : '' } };
  };
  const own = sideOf(draft.account || byDefault || draft.account, draft.accountCharge, amount);
  const to = isTransfer ? sideOf(toAccount, draft.toCharge, amount) : undefined;

  const shares = (isTransfer ? [] : draft.shares).map((share): ShareForm => {
    const part = parseAmount(share.amount) ?? 0;
    const typed = share.account?.trim();
    const listed = accounts.find(({ name }) => (share.newIn ? isSameName(name, typed!) : name === typed));
    const first = draft.shares.find(({ newIn, account }) => newIn && share.newIn && isSameName(account!, typed!));
    const [name, newIn] = listed ? [listed.name] : [first?.account!.trim() ?? typed, first?.newIn];
    const side = sideOf(name, share.charge, part, newIn ?? currencyOf(name));
    // Until it is typed, a share of what a card was charged is that card's rate, and no guess.
    if (side.charge && !side.charge.typed && (!share.charge || share.charge.amount || share.charge.account !== name)) {
      side.charge.typed = partOf(own.charge, side.charge.currency, part / amount);
    }
    return { ...side, amount: share.amount, category: share.category, newIn };
  });
  const category = isTransfer || shares.length > 0 ? undefined : draft.category.trim();
  const untitled = category || shares[0]?.category || typeNames[draft.type];
  const unshared = shares.length > 0 ? sumOf([amount, ...shares.map((share) => -(parseAmount(share.amount) ?? 0))]) : 0;

  const charged = (side?: SideForm): number | undefined => parseAmount(side?.charge?.typed ?? '') ?? undefined;
  const isWhole = (side: SideForm): boolean => side.account !== undefined && (!side.charge || Boolean(charged(side)));
  const splits = shares.map((share) => ({
    amount: parseAmount(share.amount) ?? 0,
    category: share.category || undefined,
    account: share.account || undefined,
    accountAmount: charged(share),
  }));
  const tags = listIn(draft.tags);
  const people = shares.flatMap(({ account, newIn }) => (account && newIn ? { name: account, currency: newIn } : []));
  return {
    ...{ currency, untitled, category, own, byDefault, to, shares, unshared },
    additions: {
      category: (draft.isCategoryNew && category) || undefined,
      people: [...new Map(people.map((person) => [person.name, person])).values()],
    },
    args: {
      type: draft.type,
      amount,
      currency,
      title: draft.title.trim() || untitled,
      category,
      remark: draft.remark,
      account: draft.account || undefined,
      accountAmount: charged(own),
      toAccount: to?.account || undefined,
      toAmount: charged(to),
      splits: splits.length > 0 ? splits : undefined,
      tags: tags.length > 0 ? tags : undefined,
    },
    isComplete:
      amount > 0 &&
      category !== '' &&
      unshared === 0 &&
      [own, ...(to ? [to] : []), ...shares].every(isWhole) &&
      splits.every((split) => split.amount > 0 && (split.category ?? split.account)),
  };
}

const isSameName = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

/** A fraction of a charge, to its currency's decimals. Empty where the charge is not in `currency`. */
function partOf(whole: SideForm['charge'], currency: string, fraction: number): string {
  const part = whole?.currency === currency ? (parseAmount(whole.typed) ?? 0) * fraction : 0;
  const { maximumFractionDigits } = new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions();
  return part > 0 && Number.isFinite(part) ? part.toFixed(maximumFractionDigits) : '';
}
