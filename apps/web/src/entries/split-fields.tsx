import { Plus, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Segments } from '../ui/field';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { AmountInput } from './amount-input';
import type { EntryDraft, ShareDraft } from './entry-draft';
import type { EntryForm } from './entry-form';
import { useAccounts, useCategories } from './queries';
import { ChargeField } from './side-fields';
import { words } from './words';

const NEW_PERSON = 'person:';

interface Props {
  draft: EntryDraft;
  form: EntryForm;
  onChange(change: Partial<EntryDraft>): void;
}

/** An entry's shares: each a category's, or a person's, who then owes it. They must add up to the amount. */
export function SplitFields({ draft, form, onChange }: Props): ReactNode {
  const { item: t } = useWords();
  const format = useFormat();
  const own = useWordsOf(words);
  const { currency: home } = useMe();
  const { shares, currency, unshared: left } = form;
  const people = useAccounts().filter(({ kind }) => kind === 'person');
  const choices = {
    category: new Set([...useCategories(), ...shares.flatMap(({ category }) => category || [])]),
    account: new Set([
      ...people.map(({ name }) => name),
      ...shares.flatMap(({ account, newIn }) => (!newIn && account) || []),
    ]),
  };
  const gap = left === 0 ? '' : (left > 0 ? t.leftToSplit : t.overSplit)(format.money(Math.abs(left), currency));
  const replace = (index: number, share: ShareDraft): void => onChange({ shares: draft.shares.with(index, share) });
  const edit = (index: number, change: Partial<ShareDraft>): void =>
    replace(index, { ...draft.shares[index]!, ...change });
  const choose = (index: number, choice: string): void => {
    const [, kind, name] = /^(\w+):(.*)/s.exec(choice)!;
    const whose = choice === NEW_PERSON ? { account: '', newIn: currency } : { [kind!]: name };
    replace(index, { amount: shares[index]!.amount, ...whose });
  };
  const remove = (index: number): void => {
    const rest = draft.shares.toSpliced(index, 1);
    // One category's share is a plain entry again.
    onChange(
      rest.length > 1 || rest[0]?.account ? { shares: rest } : { shares: [], category: rest[0]?.category ?? '' },
    );
  };
  return (
    <fieldset className="splits">
      <legend className="muted small">{t.shares}</legend>
      {shares.map((share, index) => (
        <Fragment key={index}>
          <div className="share">
            {draft.shares[index]!.newIn ? (
              <input
                autoFocus
                required
                maxLength={40}
                pattern=".*\S.*"
                aria-label={own.personName(index + 1)}
                placeholder={own.addPerson}
                value={draft.shares[index]!.account}
                onChange={({ target }) => edit(index, { account: target.value })}
              />
            ) : (
              <select
                required
                aria-label={t.shareOf(index + 1)}
                value={share.account ? `account:${share.account}` : share.category ? `category:${share.category}` : ''}
                onChange={({ target }) => choose(index, target.value)}
              >
                <option value="" hidden />
                {(['account', 'category'] as const).map((kind) => (
                  <optgroup key={kind} label={kind === 'account' ? t.owedBy : t.category}>
                    {[...choices[kind]].map((name) => (
                      <option key={name} value={`${kind}:${name}`}>
                        {name}
                      </option>
                    ))}
                    {kind === 'account' && <option value={NEW_PERSON}>{own.addPerson}…</option>}
                  </optgroup>
                ))}
              </select>
            )}
            <AmountInput
              aria-label={t.shareAmount(index + 1)}
              currency={currency}
              fault={gap}
              placeholder={left > 0 ? String(left) : ''}
              value={share.amount}
              onChange={(amount) => edit(index, { amount })}
            />
            <Button kind="quiet" icon={X} label={t.removeShare(index + 1)} onClick={() => remove(index)} />
          </div>
          {share.newIn && new Set([currency, home, share.newIn]).size > 1 && (
            <div className="spread">
              <span className="muted small">{own.owesIn}</span>
              <Segments<string>
                label={own.owesIn}
                value={share.newIn}
                options={{ [currency]: currency, [home]: home, [share.newIn]: share.newIn }}
                onChange={(newIn) => edit(index, { newIn, charge: undefined })}
              />
            </div>
          )}
          <ChargeField
            label={(theirs) => own.owes(share.account!, theirs)}
            side={share}
            currency={currency}
            onChange={(charge) => edit(index, { charge })}
          />
        </Fragment>
      ))}
      <p className="spread">
        <Button
          kind="quiet"
          small
          icon={Plus}
          onClick={() => onChange({ shares: [...draft.shares, { amount: left > 0 ? String(left) : '' }] })}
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
