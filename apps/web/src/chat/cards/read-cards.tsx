import { ChartPie, List, Target } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { BudgetBar, budgetKey } from '../../entries/budget-bar';
import { ItemLine } from '../../entries/item-line';
import { ShareBars } from '../../entries/share-bars';
import { spendingByCategory } from '../../entries/spending';
import { TotalsLine } from '../../entries/totals-line';
import { Button } from '../../ui/button';
import { useFormat, useWords } from '../../words/locale';
import { Card, type CardProps } from './card';

const ITEMS_SHOWN = 5;

export function ListCard({ call, result: { items, total } }: CardProps<'list_items'>): ReactNode {
  const t = useWords();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? items : items.slice(0, ITEMS_SHOWN);
  return (
    <Card
      call={call}
      heading={
        <>
          <List />
          {t.cards.found(total)}
        </>
      }
      actions={
        shown.length < items.length && (
          <Button kind="quiet" small onClick={() => setShowsAll(true)}>
            {t.showMore}
          </Button>
        )
      }
    >
      {shown.map((item) => (
        <ItemLine key={item.id} item={item} />
      ))}
    </Card>
  );
}

export function SummaryCard({ call, result }: CardProps<'get_summary'>): ReactNode {
  const t = useWords();
  const format = useFormat();
  const ends = [...new Set([result.startDate, result.endDate])].map((day) => (day ? format.day(day) : '…'));
  const period = result.startDate || result.endDate ? ends.join(' – ') : t.ledger.allTime;
  const scope = [period, call.args?.category, call.args?.keyword].filter(Boolean).join(' · ');
  return (
    <Card
      call={call}
      heading={
        <>
          <ChartPie />
          <span className="clip">{scope}</span>
        </>
      }
      actions={t.entries(result.count)}
    >
      {result.totals.map((total) => {
        const shares = spendingByCategory(result, total.currency);
        return (
          <Fragment key={total.currency}>
            <TotalsLine total={total} />
            {shares.length > 1 && <ShareBars shares={shares} currency={total.currency} />}
          </Fragment>
        );
      })}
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
