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
import { usePresentOutcome } from '../../entries/present';
import { UndoButton } from '../../entries/undo-button';
import { Sides } from '../../reviews/sides';
import { RuleOffer } from '../../rules/rule-offer';
import { Button } from '../../ui/button';
import { useHasLasted } from '../../ui/use-has-lasted';
import { useFormat, useWords } from '../../words/locale';
import { Card } from './card';
import { OpenQuestions } from './review-cards';

/** How long a card waits for its entry's present state, before it shows the entry as it was. */
const PATIENCE_MS = 1500;

/** Says what the call did, and shows the entry as it stands now. */
export function ItemCard({ call, result }: { call: ToolCall; result: ItemResult }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const { canWrite } = useBook();
  const { item, previous, changeId, budgets = [], isRepeat, reviewId, offeredRule, balanceNote } = result;
  const [isEditing, setEditing] = useState(false);
  const isDeletion = call.name === 'delete_item';
  const { data, isPending, isLoadingError } = usePresentOutcome(changeId, item.id);
  const { item: present, isUndone } = data ?? { item: isDeletion ? null : item, isUndone: false };
  const isOverdue = useHasLasted(changeId, PATIENCE_MS);
  if (isEditing && !present) setEditing(false);

  const textOf = (entry: Item): string => {
    const splits = entry.splits?.map((split) => ({
      ...split,
      category: split.category && inOneLanguage(split.category),
    }));
    return JSON.stringify(fieldsInWords({ ...entry, splits, category: inOneLanguage(entry.category) }, t, format));
  };
  const isAsLeft = isDeletion ? !present : present !== null && textOf(present) === textOf(item);
  const isNew = !isDeletion && !previous;
  const done = isDeletion ? t.cards.deleted : previous ? t.cards.changed : t.cards.recorded;
  const joined = isNew && item.sides && (present?.sides?.length ?? 0) > 1 ? present!.sides : undefined;
  const isParted = (previous?.sides?.length ?? 1) > (item.sides?.length ?? 1);
  const since = !present ? t.cards.deletedSince : isDeletion ? t.cards.restoredSince : t.cards.changedSince;
  return (
    <Card
      call={call}
      className={`${isUndone ? 'undone' : 'done'} ${present ? '' : 'gone'} ${isPending && !isOverdue ? 'checking' : ''}`}
      heading={
        <>
          <Check />
          {isRepeat ? t.cards.recordedBefore : done}
        </>
      }
      actions={
        <>
          {!isAsLeft && !isUndone && <span className="tag">{since}</span>}
          {present && canWrite && (
            <Button kind="quiet" small icon={Pencil} label={t.item.edit} onClick={() => setEditing(true)} />
          )}
          {(isAsLeft || isUndone) && !isRepeat && <UndoButton changeId={changeId} undone={isUndone} />}
        </>
      }
    >
      <ItemLine item={present ?? item} />
      {previous && <Differences before={previous} after={item} />}
      {joined && <p className="muted small">{t.cards.metRow}</p>}
      {joined && !reviewId && <Sides sides={joined} />}
      {isParted && <p className="muted small">{t.cards.parted}</p>}
      {reviewId && !isUndone && <OpenQuestions ids={[reviewId]} />}
      {isAsLeft && balanceNote && <p className="muted small">{balanceNote}</p>}
      {isAsLeft && offeredRule && <RuleOffer rule={offeredRule} />}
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
