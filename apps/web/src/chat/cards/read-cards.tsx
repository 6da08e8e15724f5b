import type { Item } from '#ledger/api';
import { Landmark, List, Repeat, Target } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AccountLine } from '../../accounts/account-line';
import type { ToolCall } from '../../api/types';
import { BudgetBar, budgetKey } from '../../entries/budget-bar';
import { ItemLine } from '../../entries/item-line';
import { ShowMore, useItemPages } from '../../entries/item-pages';
import { usePresentItem } from '../../entries/present';
import { ScheduleLine } from '../../schedules/schedule-line';
import { Suggestions } from '../../schedules/suggestions';
import { Button } from '../../ui/button';
import { Loaded } from '../../ui/states';
import { useFormat, useWords } from '../../words/locale';
import { Card, type CardProps } from './card';
import { FilterLine } from './filter-line';

const ITEMS_SHOWN = 5;

/** The first few that the call found, as they stand now. Opened, it lists all that match today. */
export function ListCard({ call, result: { items, total } }: CardProps<'list_items'>): ReactNode {
  const t = useWords();
  const [isOpen, setOpen] = useState(false);
  const first = items.slice(0, ITEMS_SHOWN);
  const heading = (count: number): ReactNode => (
    <>
      <List />
      {t.cards.found(count)}
    </>
  );
  if (isOpen) return <OpenList call={call} heading={(count = total) => heading(count)} />;
  return (
    <Card call={call} heading={heading(total)}>
      <FilterLine filter={call.args ?? {}} />
      {first.map((item) => (
        <PresentLine key={item.id} item={item} />
      ))}
      {first.length < total && (
        <Button className="more" small onClick={() => setOpen(true)}>
          {t.showMoreOf(total - first.length)}
        </Button>
      )}
    </Card>
  );
}

function OpenList({ call, heading }: { call: ToolCall; heading(total?: number): ReactNode }): ReactNode {
  const pages = useItemPages('list_items', call.args ?? {});
  return (
    <Card call={call} heading={heading(pages.data?.total)}>
      <Loaded query={pages}>{({ items }) => items.map((item) => <ItemLine key={item.id} item={item} />)}</Loaded>
      <ShowMore pages={pages} />
    </Card>
  );
}

function PresentLine({ item }: { item: Item }): ReactNode {
  const { cards: t } = useWords();
  const { data: present = item, isLoadingError } = usePresentItem(item.id);
  return (
    <>
      <ItemLine item={present ?? item} figure={present ? undefined : <span className="tag">{t.deletedSince}</span>} />
      {isLoadingError && <p className="small caution">{t.unchecked}</p>}
    </>
  );
}

export function AccountsCard({ call, result: { date, accounts, message } }: CardProps<'list_accounts'>): ReactNode {
  const t = useWords();
  const format = useFormat();
  return (
    <Card
      call={call}
      heading={
        <>
          <Landmark />
          {t.views.accounts} · {format.day(date)}
        </>
      }
    >
      {accounts.length === 0 && <p>{message}</p>}
      {accounts.map((account) => (
        <AccountLine key={account.id} account={account} />
      ))}
    </Card>
  );
}

export function SchedulesCard({
  call,
  result: { schedules, suggestions, message },
}: CardProps<'list_schedules'>): ReactNode {
  const t = useWords();
  const running = schedules.filter(({ next }) => next);
  return (
    <Card
      call={call}
      heading={
        <>
          <Repeat />
          {t.views.schedules}
        </>
      }
    >
      {running.length === 0 && !suggestions?.length && <p>{message}</p>}
      {running.map((schedule) => (
        <ScheduleLine key={schedule.id} schedule={schedule} />
      ))}
      {suggestions?.length ? <Suggestions charges={suggestions} /> : null}
    </Card>
  );
}

export function BudgetsCard({ call, result: { month, budgets, message } }: CardProps<'get_budgets'>): ReactNode {
  const t = useWords();
  const format = useFormat();
  return (
    <Card
      call={call}
      heading={
        <>
          <Target />
          {t.budgets.title} · {format.month(month)}
        </>
      }
    >
      {budgets.length === 0 && <p>{message}</p>}
      {budgets.map((budget) => (
        <BudgetBar key={budgetKey(budget)} budget={budget} />
      ))}
    </Card>
  );
}
