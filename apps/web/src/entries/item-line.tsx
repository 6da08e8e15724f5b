import type { ReactNode } from 'react';
import type { Item } from '../api/ledger-tools';
import { useFormat, useWords } from '../words/locale';
import { CategoryIcon } from './category-look';

/** Money that came in has a plus. A transfer went nowhere, and has no sign. */
export function Amount({ item }: { item: Pick<Item, 'type' | 'amount' | 'currency'> }): ReactNode {
  const format = useFormat();
  const { type, amount, currency } = item;
  const signed = type === 'expense' ? -amount : amount;
  return (
    <span className={`amount ${type}`}>
      {format.money(signed, currency, type === 'transfer' ? undefined : 'always')}
    </span>
  );
}

export function TypeTag({ type }: Pick<Item, 'type'>): ReactNode {
  const t = useWords();
  return (type === 'refund' || type === 'transfer') && <span className="tag">{t.types[type]}</span>;
}

export function ItemLine({ item }: { item: Omit<Item, 'id' | 'remark'> & { remark?: string } }): ReactNode {
  const format = useFormat();
  return (
    <div className="item-line">
      <CategoryIcon category={item.category} />
      <div>
        <p className="item-title">
          <bdi className="clip">{item.title}</bdi>
          <TypeTag type={item.type} />
        </p>
        <p className="muted small clip">
          {[item.category, format.day(item.date), item.remark].filter(Boolean).join(' · ')}
        </p>
      </div>
      <Amount item={item} />
    </div>
  );
}
