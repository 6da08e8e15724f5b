import { Fragment, type ReactNode, useRef, useState } from 'react';
import type { Item } from '../api/ledger-tools';
import { CategoryIcon } from '../entries/category-look';
import { ItemForm } from '../entries/item-form';
import { Amount, TypeTag } from '../entries/item-line';
import { spendingOf } from '../entries/spending';
import { addDays } from '../words/calendar';
import { useFormat, useWords } from '../words/locale';

const COLUMNS = 3;

interface Props {
  items: Item[];
  /** Each day's entries stand under its heading. Otherwise each row names its day. */
  byDay: boolean;
  /** The last day may then go on in the next page, so it shows no sum. */
  hasMore: boolean;
}

export function ItemTable({ items, byDay, hasMore }: Props): ReactNode {
  const t = useWords();
  const format = useFormat();
  const [editing, setEditing] = useState<string>();
  const today = format.today();
  const nearDays = { [today]: t.ledger.today, [addDays(today, -1)]: t.ledger.yesterday };
  const spentOn = (day: string): string =>
    spendingOf(items.filter(({ date }) => date === day))
      .map(([currency, amount]) => format.money(-amount, currency))
      .join(' · ');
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
                  {[nearDays[item.date], format.day(item.date, true)].filter(Boolean).join(' · ')}
                  {!(hasMore && item.date === items.at(-1)!.date) && (
                    <span className="figure">{spentOn(item.date)}</span>
                  )}
                </th>
              </tr>
            )}
            <Row
              item={item}
              day={byDay ? undefined : format.day(item.date)}
              isEditing={editing === item.id}
              onEditing={(isEditing) => setEditing((now) => (isEditing ? item.id : now === item.id ? undefined : now))}
            />
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

interface RowProps {
  item: Item;
  day?: string;
  isEditing: boolean;
  onEditing(isEditing: boolean): void;
}

function Row({ item, day, isEditing, onEditing }: RowProps): ReactNode {
  const opener = useRef<HTMLButtonElement>(null);
  const note = [day, item.remark].filter(Boolean).join(' · ');
  const close = (): void => {
    onEditing(false);
    opener.current?.focus();
  };
  return (
    <>
      {/* The button's click, from a keyboard too, rises to the row. */}
      <tr className="item" onClick={() => onEditing(!isEditing)}>
        <td>
          <button ref={opener} className="item-line" aria-expanded={isEditing}>
            <CategoryIcon category={item.category} />
            <span>
              <span className="item-title">
                <bdi className="clip">{item.title}</bdi>
                <TypeTag type={item.type} />
              </span>
              <span className="item-note muted small clip">
                <span className="on-phone">{item.category + (note && ' · ')}</span>
                {note}
              </span>
            </span>
          </button>
        </td>
        <td className="muted clip">{item.category}</td>
        <td>
          <Amount item={item} />
        </td>
      </tr>
      {isEditing && (
        <tr className="editor">
          <td colSpan={COLUMNS}>
            <ItemForm item={item} onDone={close} />
          </td>
        </tr>
      )}
    </>
  );
}
