import type { Item } from '#ledger/api';
import type { ReactNode } from 'react';
import { ItemSides } from '../reviews/item-sides';
import type { Words } from '../words/en';
import type { Format } from '../words/format';
import { useFormat, useWords } from '../words/locale';
import type { Shown } from './item-line';
import { ReceiptChip } from './receipt-field';

/** Each field of an entry in words, by its label. One that it lacks is empty. */
export function fieldsInWords(item: Shown, { item: t, types }: Words, format: Format): Record<string, string> {
  const { currency, accountAmount, accountCurrency, toAmount, toCurrency } = item;
  const side = (name = '', amount?: number, own?: string): string =>
    amount && own ? `${name} (${format.money(amount, own)})` : name;
  const shares = item.splits?.map(
    (split) => `${split.category ?? split.account} ${format.money(split.amount, currency)}`,
  );
  return {
    [t.amount]: format.money(item.amount, currency),
    [t.title]: item.title,
    [t.category]: item.category,
    [t.date]: item.date ? format.day(item.date) : '',
    [t.type]: types[item.type],
    [t.account]: side(item.account, accountAmount, accountCurrency),
    [t.to]: side(item.toAccount, toAmount, toCurrency),
    [t.shares]: shares?.join(', ') ?? '',
    [t.tags]: item.tags?.join(', ') ?? '',
    [t.receipt]: item.receipt?.name ?? '',
    [t.remark]: item.remark ?? '',
  };
}

/** All of an entry, for a member who may not change it. */
export function ItemDetails({ item }: { item: Item }): ReactNode {
  const t = useWords();
  const fields = Object.entries(fieldsInWords(item, t, useFormat())).filter(([, text]) => text);
  return (
    <>
      <dl className="item-fields facts">
        {fields.map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{label === t.item.receipt ? <ReceiptChip receipt={item.receipt!} itemId={item.id} /> : text}</dd>
          </div>
        ))}
      </dl>
      <ItemSides item={item} />
    </>
  );
}
