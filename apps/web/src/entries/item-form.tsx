import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Item, ItemFields } from '../api/ledger-tools';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { CurrencySelect, Field, Segments } from '../ui/field';
import { isComposing } from '../ui/keys';
import { ErrorNote } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { AmountInput } from './amount-input';
import { CategoryField } from './category-field';
import { parseAmount } from './parse-amount';
import { useWrite } from './queries';

/** Corrects or deletes `item`, or without one records a new entry. */
export function ItemForm({ item, onDone }: { item?: Item; onDone(): void }): ReactNode {
  const t = useWords();
  const { currency } = useMe();
  const format = useFormat();

  const [start] = useState<ItemFields>(
    item ?? { type: 'expense', category: '', amount: 0, currency, title: '', date: format.today(), remark: '' },
  );
  const [fields, setFields] = useState(start);
  const [amount, setAmount] = useState(item ? String(item.amount) : '');
  const create = useWrite('create_item', onDone);
  const update = useWrite('update_item', onDone);
  const remove = useWrite('delete_item', onDone);
  const error = create.error ?? update.error ?? remove.error;

  const set = (change: Partial<ItemFields>): void => setFields({ ...fields, ...change });
  const bound = (name: 'title' | 'date' | 'remark'): object => ({
    value: fields[name],
    onChange: ({ target }: { target: HTMLInputElement }) => set({ [name]: target.value }),
  });
  const save = (): void => {
    const entered = { ...fields, amount: parseAmount(amount)!, title: fields.title.trim() || fields.category };
    if (!item) return create.mutate(entered);
    // Only what was edited is sent, so a change made elsewhere meanwhile is not written over.
    const changed = Object.entries(entered).filter(([name, value]) => value !== start[name as keyof ItemFields]);
    if (changed.length === 0) onDone();
    else update.mutate({ id: item.id, ...Object.fromEntries(changed) });
  };
  return (
    <form
      className="item-form"
      aria-label={item ? t.item.edit : t.item.add}
      onKeyDown={(event) => event.key === 'Escape' && !isComposing(event) && onDone()}
      onSubmit={(event) => {
        event.preventDefault();
        save();
      }}
    >
      <Segments label={t.item.type} value={fields.type} options={t.types} onChange={(type) => set({ type })} />
      <div className="item-fields">
        <Field label={t.item.amount}>
          <AmountInput
            data-first
            autoFocus={Boolean(item)}
            value={amount}
            onChange={setAmount}
            onFocus={({ target }) => target.select()}
          />
        </Field>
        <Field label={t.item.title}>
          <input maxLength={200} placeholder={fields.category} {...bound('title')} />
        </Field>
        <CategoryField value={fields.category} onChange={(category) => set({ category })} />
        <Field label={t.item.date}>
          <input type="date" required max="9999-12-31" {...bound('date')} />
        </Field>
        <Field label={t.item.currency}>
          <CurrencySelect value={fields.currency} onChange={(code) => set({ currency: code })} />
        </Field>
        <Field label={t.item.remark}>
          <input maxLength={1000} {...bound('remark')} />
        </Field>
      </div>
      {error && <ErrorNote error={error} />}
      <div className="actions end">
        {item && (
          <Button
            kind="quiet"
            className="apart"
            icon={Trash2}
            busy={remove.isPending}
            onClick={() => remove.mutate({ id: item.id })}
          >
            {t.remove}
          </Button>
        )}
        <Button onClick={onDone}>{t.cancel}</Button>
        <Button kind="primary" type="submit" busy={create.isPending || update.isPending}>
          {t.save}
        </Button>
      </div>
    </form>
  );
}
