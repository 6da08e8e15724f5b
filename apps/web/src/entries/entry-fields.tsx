import type { Account } from '#ledger/api';
import { Split, Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button';
import { CurrencySelect, Field, NameSelect, Segments } from '../ui/field';
import { useWords } from '../words/locale';
import { AmountInput } from './amount-input';
import { CategoryField } from './category-field';
import { type EntryDraft, otherCurrency } from './entry-draft';
import { currencyMeant } from './parse-amount';
import { SplitFields } from './split-fields';

interface Props {
  draft: EntryDraft;
  accounts: Account[];
  /** A new entry that names no account goes to the default one. */
  isNew: boolean;
  /** The field for its day. */
  when: ReactNode;
  /** More buttons, beside those for shares and tags. */
  extras?: ReactNode;
  onChange(draft: EntryDraft): void;
}

/** What an entry or a schedule says. A plain one needs only an amount and a category, and the rest shows when it applies. */
export function EntryFields({ draft, accounts, isNew, when, extras, onChange }: Props): ReactNode {
  const { item: t, types } = useWords();
  const [showsTags, setShowsTags] = useState(draft.tags !== '');
  const set = (change: Partial<EntryDraft>): void => onChange({ ...draft, ...change });
  const bound = (name: 'title' | 'remark' | 'tags'): object => ({
    value: draft[name],
    onChange: ({ target }: { target: HTMLInputElement }) => set({ [name]: target.value }),
  });
  const isTransfer = draft.type === 'transfer';
  const isSplit = !isTransfer && draft.splits.length > 0;
  const names = accounts.map(({ name }) => name);
  const usual = accounts.find(({ isDefault, currency }) => isDefault && currency === draft.currency);
  const unnamed = isNew && usual && (!isTransfer || draft.toAccount) ? t.byDefault(usual.name) : t.noAccount;

  const typeAmount = (amount: string): void => {
    const currency = currencyMeant(amount, draft.currency);
    set({ amount, currency, isCurrencyChosen: draft.isCurrencyChosen || currency !== draft.currency });
  };
  const chooseAccount = (account: string): void => {
    const own = draft.isCurrencyChosen ? undefined : otherCurrency(account, draft, accounts);
    set({ account, accountAmount: '', currency: own ?? draft.currency });
  };
  const inOwnCurrency = (side: 'accountAmount' | 'toAmount', name: string): ReactNode => {
    const currency = otherCurrency(name, draft, accounts);
    return (
      currency && (
        <Field label={t[side](currency)}>
          <AmountInput currency={currency} value={draft[side]} onChange={(typed) => set({ [side]: typed })} />
        </Field>
      )
    );
  };
  return (
    <>
      <Segments label={t.type} value={draft.type} options={types} onChange={(type) => set({ type })} />
      <div className="item-fields">
        <Field label={t.amount}>
          <AmountInput
            data-first
            autoFocus={!isNew}
            currency={draft.currency}
            value={draft.amount}
            onChange={typeAmount}
            onFocus={({ target }) => target.select()}
          />
        </Field>
        <Field label={t.title}>
          <input maxLength={200} placeholder={isTransfer ? types.transfer : draft.category} {...bound('title')} />
        </Field>
        {!isTransfer && !isSplit && (
          <CategoryField
            value={draft.category}
            onChange={(category, isCategoryNew) => set({ category, isCategoryNew })}
          />
        )}
        {(names.length > 0 || draft.account) && (
          <Field label={isTransfer ? t.from : t.account}>
            <NameSelect none={unnamed} names={names} value={draft.account} onChange={chooseAccount} />
          </Field>
        )}
        {isTransfer && (names.length > 0 || draft.toAccount) && (
          <Field label={t.to}>
            <NameSelect
              none={t.noAccount}
              names={names.filter((name) => name !== draft.account)}
              value={draft.toAccount}
              onChange={(toAccount) => set({ toAccount, toAmount: '' })}
            />
          </Field>
        )}
        {inOwnCurrency('accountAmount', draft.account)}
        {isTransfer && inOwnCurrency('toAmount', draft.toAccount)}
        {when}
        <Field label={t.currency}>
          <CurrencySelect value={draft.currency} onChange={(currency) => set({ currency, isCurrencyChosen: true })} />
        </Field>
        <Field label={t.remark}>
          <input maxLength={1000} {...bound('remark')} />
        </Field>
        {showsTags && (
          <Field label={t.tags}>
            <input autoFocus={draft.tags === ''} placeholder={t.tagsExample} {...bound('tags')} />
          </Field>
        )}
      </div>
      {isSplit && <SplitFields draft={draft} accounts={accounts} onChange={set} />}
      <div className="actions extras">
        {!isTransfer && !isSplit && (
          <Button
            kind="quiet"
            small
            icon={Split}
            onClick={() => set({ splits: [{ amount: '', category: draft.category }, { amount: '' }] })}
          >
            {t.split}
          </Button>
        )}
        {!showsTags && (
          <Button kind="quiet" small icon={Tag} onClick={() => setShowsTags(true)}>
            {t.addTags}
          </Button>
        )}
        {extras}
      </div>
    </>
  );
}
