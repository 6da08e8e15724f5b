import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { BudgetBar, budgetKey } from '../entries/budget-bar';
import { useRead } from '../entries/queries';
import { ShareBars } from '../entries/share-bars';
import { noTotal, spendingByCategory } from '../entries/spending';
import { TotalsLine } from '../entries/totals-line';
import { useMe } from '../session/me';
import { hrefTo } from '../shell/route';
import { lastDayOf } from '../words/calendar';
import { useFormat, useWords } from '../words/locale';

const BUDGETS_SHOWN = 3;

/** This month beside the chat, so that each entry can be seen to land. */
export function MonthGlance(): ReactNode {
  const t = useWords();
  const format = useFormat();
  const me = useMe();
  const month = format.today().slice(0, 7);
  const { data: summary } = useRead('get_summary', { startDate: `${month}-01`, endDate: lastDayOf(month) });
  const budgets = useRead('get_budgets', { month }).data?.budgets ?? [];
  const totals = summary?.totals.length === 0 ? [noTotal(me.currency)] : (summary?.totals ?? []);
  const currency = totals[0]?.currency ?? me.currency;
  const shares = summary ? spendingByCategory(summary, currency) : [];
  return (
    <aside className="glance" aria-label={t.ledger.thisMonth}>
      <a className="spread" href={hrefTo('ledger')}>
        {format.month(month)}
        <ChevronRight />
      </a>
      <section>
        {totals.map((total) => (
          <TotalsLine key={total.currency} total={total} />
        ))}
        {summary?.count === 0 && <p className="muted small">{t.chat.glanceEmpty}</p>}
      </section>
      {shares.length > 0 && (
        <section>
          <h2>{t.ledger.byCategory}</h2>
          <ShareBars shares={shares} currency={currency} />
        </section>
      )}
      {budgets.length > 0 && (
        <section>
          <h2>{t.budgets.title}</h2>
          {budgets.slice(0, BUDGETS_SHOWN).map((budget) => (
            <BudgetBar key={budgetKey(budget)} budget={budget} />
          ))}
        </section>
      )}
    </aside>
  );
}
