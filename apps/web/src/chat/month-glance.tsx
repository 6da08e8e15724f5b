import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { BudgetBar, budgetKey } from '../entries/budget-bar';
import { useRead } from '../entries/queries';
import { ShareBars } from '../entries/share-bars';
import { noTotal, spendingByCategory } from '../entries/spending';
import { TotalsLine } from '../entries/totals-line';
import { InReviewLine } from '../reviews/in-review';
import { useMe } from '../session/me';
import { hrefTo } from '../shell/route';
import { Loaded } from '../ui/states';
import { lastDayOf } from '../words/calendar';
import { useFormat, useWords } from '../words/locale';

/** This month beside the chat, so that each entry can be seen to land. */
export function MonthGlance(): ReactNode {
  const t = useWords();
  const format = useFormat();
  const me = useMe();
  const month = format.today().slice(0, 7);
  const query = useRead('get_summary', { startDate: `${month}-01`, endDate: lastDayOf(month) });
  const budgets = useRead('get_budgets', { month }).data?.budgets ?? [];
  return (
    <aside className="glance" aria-label={t.ledger.thisMonth}>
      <a className="spread" href={hrefTo('ledger')}>
        {format.month(month)}
        <ChevronRight />
      </a>
      <Loaded query={query}>
        {(summary) =>
          (summary.totals.length > 0 ? summary.totals : [noTotal(me.currency)]).map((total) => (
            <section key={total.currency}>
              <TotalsLine total={total} />
              <ShareBars shares={spendingByCategory(summary, total.currency)} currency={total.currency} />
              {summary.count === 0 && <p className="muted small">{t.chat.glanceEmpty}</p>}
            </section>
          ))
        }
      </Loaded>
      <InReviewLine inReview={query.data?.inReview} />
      {budgets.length > 0 && (
        <section>
          <h2>{t.budgets.title}</h2>
          {budgets.map((budget) => (
            <BudgetBar key={budgetKey(budget)} budget={budget} />
          ))}
        </section>
      )}
    </aside>
  );
}
