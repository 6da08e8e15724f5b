import type { Account } from '#ledger/api';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { useFormat, useWords } from '../words/locale';
import { AmountInput } from './amount-input';
import { type EntryDraft, type SplitDraft, unsplit } from './entry-draft';
import { useCategories } from './queries';

interface Props {
  draft: EntryDraft;
  accounts: Account[];
  onChange(change: Partial<EntryDraft>): void;
}

/** An entry's shares: each a category's, or a person's, who then owes it. They must add up to the amount. */
export function SplitFields({ draft, accounts, onChange }: Props): ReactNode {
  const { item: t } = useWords();
  const format = useFormat();
  const { splits, currency } = draft;
  const people = accounts.filter((account) => account.kind === 'person' && account.currency === currency);
  const choices = {
    category: new Set([...useCategories(), ...splits.flatMap(({ category }) => category || [])]),
    account: new Set([...people.map(({ name }) => name), ...splits.flatMap(({ account }) => account ?? [])]),
  };
  const left = unsplit(draft);
  const gap = left === 0 ? '' : (left > 0 ? t.leftToSplit : t.overSplit)(format.money(Math.abs(left), currency));
  const replace = (index: number, split: SplitDraft): void => onChange({ splits: splits.with(index, split) });
  const remove = (index: number): void => {
    const rest = splits.toSpliced(index, 1);
    // One category's share is a plain entry again.
    onChange(
      rest.length > 1 || rest[0]?.account ? { splits: rest } : { splits: [], category: rest[0]?.category ?? '' },
    );
  };
  return (
    <fieldset className="splits">
      <legend className="muted small">{t.shares}</legend>
      {splits.map((split, index) => (
        <div key={index}>
          <select
            required
            aria-label={t.shareOf(index + 1)}
            value={split.account ? `account:${split.account}` : split.category ? `category:${split.category}` : ''}
            onChange={({ target }) => {
              const [, kind, name] = /^(\w+):(.*)/s.exec(target.value)!;
              replace(index, { amount: split.amount, [kind!]: name });
            }}
          >
            <option value="" hidden />
            {(['account', 'category'] as const)
              .filter((kind) => choices[kind].size > 0)
              .map((kind) => (
                <optgroup key={kind} label={kind === 'account' ? t.owedBy : t.category}>
                  {[...choices[kind]].map((name) => (
                    <option key={name} value={`${kind}:${name}`}>
                      {name}
                    </option>
                  ))}
                </optgroup>
              ))}
          </select>
          <AmountInput
            aria-label={t.shareAmount(index + 1)}
            currency={currency}
            fault={gap}
            placeholder={left > 0 ? String(left) : ''}
            value={split.amount}
            onChange={(amount) => replace(index, { ...split, amount, accountAmount: undefined })}
          />
          <Button kind="quiet" icon={X} label={t.removeShare(index + 1)} onClick={() => remove(index)} />
        </div>
      ))}
      <p className="spread">
        <Button
          kind="quiet"
          small
          icon={Plus}
          onClick={() => onChange({ splits: [...splits, { amount: left > 0 ? String(left) : '' }] })}
        >
          {t.addShare}
        </Button>
        <span className="small caution" aria-live="polite">
          {gap}
        </span>
      </p>
    </fieldset>
  );
}
