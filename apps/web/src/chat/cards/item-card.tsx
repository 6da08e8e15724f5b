import { Check, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Change, Item, ItemWritten } from '../../api/ledger-tools';
import type { ToolCall } from '../../api/types';
import { BudgetBar, budgetKey } from '../../entries/budget-bar';
import { ItemForm } from '../../entries/item-form';
import { ItemLine } from '../../entries/item-line';
import { useChanges } from '../../entries/queries';
import { UndoButton, useIsUndone } from '../../entries/undo-button';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useFormat, useWords } from '../../words/locale';
import { Card } from './card';

export function ItemCard({ call, result }: { call: ToolCall; result: ItemWritten }): ReactNode {
  const t = useWords();
  const { item, previous, changeId, budgets = [] } = result;
  const [isEditing, setEditing] = useState(false);
  const isUndone = useIsUndone(changeId);
  const later = laterChange(useChanges().data?.changes ?? [], changeId, item.id);
  const isDeletion = call.name === 'delete_item';
  const current = later ? later.after : !isDeletion && !isUndone && item;
  return (
    <Card
      call={call}
      className={isUndone ? 'undone' : isDeletion ? 'done deletion' : 'done'}
      heading={
        <>
          <Check />
          {isDeletion ? t.cards.deleted : previous ? t.cards.changed : t.cards.recorded}
        </>
      }
      actions={
        <>
          {later && !isUndone && (
            <span className="tag">{later.after ? t.cards.changedSince : t.cards.deletedSince}</span>
          )}
          {current && <Button kind="quiet" small icon={Pencil} label={t.item.edit} onClick={() => setEditing(true)} />}
          {(!later || isUndone) && <UndoButton changeId={changeId} />}
        </>
      }
    >
      <ItemLine item={item} />
      {previous && <Differences before={previous} after={item} />}
      {!isUndone && budgets.map((budget) => <BudgetBar key={budgetKey(budget)} budget={budget} />)}
      {isEditing && current && (
        <Dialog title={t.item.edit} onClose={() => setEditing(false)}>
          <ItemForm item={current} onDone={() => setEditing(false)} />
        </Dialog>
      )}
    </Card>
  );
}

/** The newest change to the entry that came after this one, and still stands. */
function laterChange(changes: Change[], changeId: string, itemId: string): Change | undefined {
  const newest = changes.find(
    (change) =>
      change.changeId === changeId ||
      ((change.after ?? change.before)?.id === itemId && !change.undone && /^(update|delete)$/.test(change.kind)),
  );
  return newest?.changeId === changeId ? undefined : newest;
}

function Differences({ before, after }: { before: Item; after: Item }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const shown = ({ amount, currency, title, category, date, type, remark }: Item): Record<string, string> => ({
    [t.item.amount]: format.money(amount, currency),
    [t.item.title]: title,
    [t.item.category]: category,
    [t.item.date]: format.day(date),
    [t.item.type]: t.types[type],
    [t.item.remark]: remark || '—',
  });
  const [was, now] = [shown(before), shown(after)];
  return Object.keys(now)
    .filter((field) => was[field] !== now[field])
    .map((field) => (
      <p key={field} className="difference">
        <span>{field}</span> <del>{was[field]}</del> → <ins>{now[field]}</ins>
      </p>
    ));
}
