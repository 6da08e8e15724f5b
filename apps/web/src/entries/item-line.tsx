import type { Item, ItemContent } from '#ledger/api';
import { Paperclip, Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBook } from '../books/books';
import { useFormat, useWords } from '../words/locale';
import { CategoryIcon } from './category-look';

/** An entry, a bill's row, a draft or a schedule. */
export type Shown = Omit<ItemContent, 'remark'> & Partial<Item>;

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

export function ItemTitle({ item: { title, type, receipt, scheduleId } }: { item: Shown }): ReactNode {
  const t = useWords();
  return (
    <span className="item-title">
      <bdi className="clip">{title}</bdi>
      {(type === 'refund' || type === 'transfer') && title !== t.types[type] && (
        <span className="tag">{t.types[type]}</span>
      )}
      {receipt && <Paperclip role="img" aria-label={t.item.receipt} />}
      {scheduleId && <Repeat role="img" aria-label={t.schedules.scheduled} />}
    </span>
  );
}

/** Its accounts, tags and note, and in a shared book who recorded it. */
export function useDetails({ type, account, toAccount, tags = [], author, remark }: Shown): string[] {
  const { isShared } = useBook();
  const accounts = type === 'transfer' && (account || toAccount) ? `${account ?? '…'} → ${toAccount ?? '…'}` : account;
  return [isShared && author?.name, accounts, ...tags.map((tag) => `#${tag}`), remark].filter(
    (part) => typeof part === 'string' && part !== '',
  ) as string[];
}

/** Its category, or each of its shares with its amount. */
export function useShares({ category, splits, currency }: Shown): string {
  const format = useFormat();
  const shares = splits?.map((split) => `${split.category ?? split.account} ${format.money(split.amount, currency)}`);
  return shares?.join(', ') || category;
}

/** `figure` stands in place of its amount, and `when` of its day. */
export function ItemLine({ item, when, figure }: { item: Shown; when?: string; figure?: ReactNode }): ReactNode {
  const format = useFormat();
  const [shares, details] = [useShares(item), useDetails(item)];
  const parts = [item.type !== 'transfer' && shares, when ?? (item.date && format.day(item.date)), ...details];
  return (
    <span className="item-line">
      <CategoryIcon category={item.category} />
      <span>
        <ItemTitle item={item} />
        <span className="muted small clamp">{parts.filter(Boolean).join(' · ')}</span>
      </span>
      {figure ?? <Amount item={item} />}
    </span>
  );
}
