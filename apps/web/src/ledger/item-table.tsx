import type { Item, ItemFilter } from '#ledger/api';
import { Fragment, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useBook } from '../books/books';
import { useHoldBook } from '../books/held-book';
import { CategoryIcon } from '../entries/category-look';
import { ItemDetails } from '../entries/item-details';
import { ItemForm } from '../entries/item-form';
import { Amount, ItemTitle, useDetails, useShares } from '../entries/item-line';
import { useRead } from '../entries/queries';
import { addDays } from '../words/calendar';
import { useFormat, useWords } from '../words/locale';

const COLUMNS = 3;

interface Props {
  items: Item[];
  /** Each day's entries stand under its heading. Otherwise each row names its day. */
  byDay: boolean;
  /** What the items were selected by. */
  filter: ItemFilter;
}

export function ItemTable({ items, byDay, filter }: Props): ReactNode {
  const t = useWords();
  const format = useFormat();
  const today = format.today();
  const nearDays = { [today]: t.ledger.today, [addDays(today, -1)]: t.ledger.yesterday };
  const listed = { ...filter, month: undefined, startDate: items.at(-1)!.date, endDate: items[0]!.date };
  return (
    <table className="item-table">
      <thead className="unseen">
        <tr>
          <th>{t.item.title}</th>
          <th>{t.item.category}</th>
          <th>{t.item.amount}</th>
        </tr>
      </thead>
      <tbody>
        {items.map((item, index) => (
          <Fragment key={item.id}>
            {byDay && item.date !== items[index - 1]?.date && (
              <tr className="day">
                <th colSpan={COLUMNS} scope="colgroup">
                  <span className="apart">
                    {[nearDays[item.date], format.day(item.date, true)].filter(Boolean).join(' · ')}
                  </span>
                  <SpentOn day={item.date} within={listed} />
                </th>
              </tr>
            )}
            <Row item={item} day={byDay ? undefined : format.day(item.date)} />
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

/** All the days of a table share one read. */
function SpentOn({ day, within }: { day: string; within: ItemFilter }): ReactNode {
  const { totals: t } = useWords();
  const format = useFormat();
  const { data, isPlaceholderData } = useRead('get_summary', { ...within, groupBy: 'day' });
  const sums = isPlaceholderData ? [] : data?.byPeriod?.filter(({ period, spent }) => period === day && spent !== 0);
  return sums?.map(({ currency, spent }, index) => (
    <span key={currency} className="figure">
      {index === 0 && `${t.spent} `}
      {format.money(spent, currency)}
    </span>
  ));
}

/** Each row opens by itself, and a click does not close one that was edited, so no edit is dropped unasked. */
function Row({ item, day }: { item: Item; day?: string }): ReactNode {
  const { canWrite } = useBook();
  const [state, setState] = useState<'closed' | 'open' | 'edited'>('closed');
  useHoldBook(state === 'edited');
  const opener = useRef<HTMLButtonElement>(null);
  const shares = useShares(item);
  const note = [day, ...useDetails(item)].filter(Boolean).join(' · ');
  const close = (): void => {
    setState('closed');
    opener.current?.focus();
  };
  useLayoutEffect(() => {
    const button = opener.current!;
    return () => handOnFocus(button);
  }, []);
  return (
    <>
      {/* The button's click, from a keyboard too, rises to the row. */}
      <tr className="item" onClick={() => state !== 'edited' && setState(state === 'open' ? 'closed' : 'open')}>
        <td>
          <button ref={opener} className="item-line" aria-expanded={state !== 'closed'}>
            <CategoryIcon category={item.category} />
            <span>
              <ItemTitle item={item} />
              <span className="item-note muted small clip">
                {!(item.type === 'transfer' && note) && <span className="on-phone">{shares + (note && ' · ')}</span>}
                {note}
              </span>
            </span>
          </button>
        </td>
        <td className="muted clip" title={shares}>
          {item.splits?.map((split) => split.category ?? split.account).join(', ') || item.category}
        </td>
        <td>
          <Amount item={item} />
        </td>
      </tr>
      {state !== 'closed' && (
        <tr className="editor" onChange={() => setState('edited')}>
          <td colSpan={COLUMNS}>{canWrite ? <ItemForm item={item} onDone={close} /> : <ItemDetails item={item} />}</td>
        </tr>
      )}
    </>
  );
}

/** A row that leaves with the focus in it, as after a delete, passes it to its neighbour. */
function handOnFocus(opener: HTMLElement): void {
  const row = opener.closest('tr')!;
  const editor = row.nextElementSibling?.matches('.editor') ? row.nextElementSibling : undefined;
  if (![row, editor].some((part) => part?.contains(document.activeElement))) return;
  const all = [...row.parentElement!.querySelectorAll<HTMLElement>('tr.item button')];
  const index = all.indexOf(opener);
  (all[index + 1] ?? all[index - 1] ?? row.closest('main'))?.focus();
}
