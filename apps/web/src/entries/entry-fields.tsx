import { Split, Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button';
import { CurrencySelect, Field, Segments } from '../ui/field';
import { useWords, useWordsOf } from '../words/locale';
import { AmountInput } from './amount-input';
import { CategoryField } from './category-field';
import type { EntryDraft } from './entry-draft';
import type { EntryForm } from './entry-form';
import { currencyMeant } from './parse-amount';
import { useAccounts } from './queries';
import { AccountField, ChargeField } from './side-fields';
import { SplitFields } from './split-fields';
import { words } from './words';

interface Props {
  draft: EntryDraft;
  /** `formOf` the draft. */
  form: EntryForm;
  autoFocus: boolean;
  /** The field for its day. */
  when: ReactNode;
  /** More buttons, beside those for shares and tags. */
  extras?: ReactNode;
  onChange(draft: EntryDraft): void;
}

/** What an entry or a schedule says. A plain one needs only an amount and a category, and the rest shows when it applies. */
export function EntryFields({ draft, form, autoFocus, when, extras, onChange }: Props): ReactNode {
  const { item: t, types } = useWords();
  const [showsTags, setShowsTags] = useState(draft.tags !== '');
  const set = (change: Partial<EntryDraft>): void => onChange({ ...draft, ...change });
  const bound = (name: 'title' | 'remark' | 'tags'): object => ({
    value: draft[name],
    onChange: ({ target }: { target: HTMLInputElement }) => set({ [name]: target.value }),
  });
  const { currency, own, to, byDefault } = form;
  const names = useAccounts().map(({ name }) => name);
  const { outside } = useWordsOf(words);

  const typeAmount = (amount: string): void => {
    const meant = currencyMeant(amount, currency);
    set({ amount, currency: meant === currency ? draft.currency : meant });
  };
  return (
    <>
      <Segments label={t.type} value={draft.type} options={types} onChange={(type) => set({ type })} />
      <div className="item-fields">
        <Field label={t.amount}>
          <AmountInput
            data-first
            autoFocus={autoFocus}
            currency={currency}
            value={draft.amount}
            onChange={typeAmount}
            onFocus={({ target }) => target.select()}
          />
        </Field>
        <Field label={t.title}>
          <input maxLength={200} placeholder={form.untitled} {...bound('title')} />
        </Field>
        {form.category !== undefined && (
          <CategoryField
            value={draft.category}
            onChange={(category, isCategoryNew) => set({ category, isCategoryNew })}
          />
        )}
        <AccountField
          label={to ? t.from : t.account}
          names={names}
          none={byDefault ? t.byDefault(byDefault) : to ? outside : t.noAccount}
          value={own.account && !draft.account ? '' : own.account}
          onChange={(account) => set({ account })}
        />
        {to && (
          <AccountField
            label={t.to}
            names={names.filter((name) => name !== draft.account)}
            none={outside}
            value={to.account}
            onChange={(toAccount) => set({ toAccount })}
          />
        )}
        <ChargeField
          label={t.accountAmount}
          side={own}
          currency={currency}
          onChange={(accountCharge) => set({ accountCharge })}
        />
        {to && (
          <ChargeField label={t.toAmount} side={to} currency={currency} onChange={(toCharge) => set({ toCharge })} />
        )}
        {when}
        <Field label={t.currency}>
          <CurrencySelect value={currency} onChange={(chosen) => set({ currency: chosen })} />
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
      {form.shares.length > 0 && <SplitFields draft={draft} form={form} onChange={set} />}
      <div className="actions extras">
        {form.category !== undefined && (
          <Button
            kind="quiet"
            small
            icon={Split}
            onClick={() => set({ shares: [{ amount: '', category: draft.category }, { amount: '' }] })}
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
