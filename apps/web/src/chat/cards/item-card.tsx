import type { Item, ItemResult } from '#ledger/api';
import { Check, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ToolCall } from '../../api/types';
import { useBook } from '../../books/books';
import { BudgetBar, budgetKey } from '../../entries/budget-bar';
import { inOneLanguage } from '../../entries/category-look';
import { fieldsInWords } from '../../entries/item-details';
import { ItemDialog } from '../../entries/item-dialog';
import { ItemLine } from '../../entries/item-line';
import { usePresentChange, usePresentItem } from '../../entries/present';
import { UndoButton } from '../../entries/undo-button';
import { Button } from '../../ui/button';
import { useFormat, useWords } from '../../words/locale';
import { Card } from './card';

/** Says what the call did, and shows the entry as it stands now. */
export function ItemCard({ call, result }: { call: ToolCall; result: ItemResult }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const { canWrite } = useBook();
  const { item, previous, changeId, budgets = [] } = result;
  const [isEditing, setEditing] = useState(false);
  const isDeletion = call.name === 'delete_item';
  const isUndone = usePresentChange(changeId).data?.undone ?? false;
  const { data: present = isDeletion ? null : item, isLoadingError } = usePresentItem(item.id);
  if (isEditing && !present) setEditing(false);

  const textOf = (entry: Item): string => {
    const splits = entry.splits?.map((split) => ({
      ...split,
      category: split.category && inOneLanguage(split.category),
    }));
    return JSON.stringify(fieldsInWords({ ...entry, splits, category: inOneLanguage(entry.category) }, t, format));
  };
  const isAsLeft = isDeletion ? !present : present !== null && textOf(present) === textOf(item);
  const since = !present ? t.cards.deletedSince : isDeletion ? t.cards.restoredSince : t.cards.changedSince;
  return (
    <Card
      call={call}
      className={`${isUndone ? 'undone' : 'done'} ${present ? '' : 'gone'}`}
      heading={
        <>
          <Check />
          {isDeletion ? t.cards.deleted : previous ? t.cards.changed : t.cards.recorded}
        </>
      }
      actions={
        <>
          {!isAsLeft && !isUndone && <span className="tag">{since}</span>}
          {present && canWrite && (
            <Button kind="quiet" small icon={Pencil} label={t.item.edit} onClick={() => setEditing(true)} />
          )}
          {(isAsLeft || isUndone) && <UndoButton changeId={changeId} undone={isUndone} />}
        </>
      }
    >
      <ItemLine item={present ?? item} />
      {previous && <Differences before={previous} after={item} />}
      {isLoadingError && <p className="small caution">{t.cards.unchecked}</p>}
      {isAsLeft && budgets.map((budget) => <BudgetBar key={budgetKey(budget)} budget={budget} />)}
      {isEditing && present && <ItemDialog item={present} onDone={() => setEditing(false)} />}
    </Card>
  );
}

function Differences({ before, after }: { before: Item; after: Item }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const [was, now] = [fieldsInWords(before, t, format), fieldsInWords(after, t, format)];
  return Object.keys(now)
    .filter((field) => was[field] !== now[field])
    .map((field) => (
      <p key={field} className="difference">
        <span>{field}</span> <del>{was[field] || '—'}</del> → <ins>{now[field] || '—'}</ins>
      </p>
    ));
}
