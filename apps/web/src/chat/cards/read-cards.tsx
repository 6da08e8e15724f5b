import type { Item } from '#ledger/api';
import { ChartPie, Landmark, List, Target } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { AccountLine } from '../../accounts/account-line';
import type { ToolCall } from '../../api/types';
import { ALL_IN_ONE, inCurrency } from '../../currencies/in-currency';
import { Unconverted } from '../../currencies/unconverted';
import { BudgetBar, budgetKey } from '../../entries/budget-bar';
import { ItemLine } from '../../entries/item-line';
import { ShowMore, useItemPages } from '../../entries/item-pages';
import { usePresentItem } from '../../entries/present';
import { ShareBars } from '../../entries/share-bars';
import { spendingByCategory } from '../../entries/spending';
import { TotalsLine } from '../../entries/totals-line';
import { InReviewLine } from '../../reviews/in-review';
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

export function SummaryCard({ call, result }: CardProps<'get_summary'>): ReactNode {
  const t = useWords();
  const format = useFormat();
  const ends = [...new Set([result.startDate, result.endDate])].map((day) => (day ? format.day(day) : '…'));
  const period = result.startDate || result.endDate ? ends.join(' – ') : t.ledger.allTime;
  const shown = result.converted ? [ALL_IN_ONE] : result.totals.map(({ currency }) => currency);
  return (
    <Card
      call={call}
      heading={
        <>
          <ChartPie />
          <span className="clip">{period}</span>
        </>
      }
      actions={t.entries(result.count)}
    >
      <FilterLine filter={call.args ?? {}} />
      {shown.map((code) => {
        const part = inCurrency(result, code);
        const shares = spendingByCategory(part, part.currency);
        return (
          <Fragment key={code}>
            <TotalsLine total={part.total} />
            {shares.length > 1 && <ShareBars shares={shares} currency={part.currency} />}
            <Unconverted sums={part.unconverted} to={part.currency} since={result.startDate} />
          </Fragment>
        );
      })}
      <InReviewLine inReview={result.inReview} />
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
