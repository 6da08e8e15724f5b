import type { PeriodTotal } from '#ledger/api';
import type { ReactNode } from 'react';
import { Bar } from '../entries/budget-bar';
import { hrefTo } from '../shell/route';
import { useFormat, useWords } from '../words/locale';

/** Each month's spending and income, with a link to its entries. */
export function MonthTable({
  months,
  currency,
  shown,
}: {
  months: PeriodTotal[];
  currency: string;
  shown: string;
}): ReactNode {
  const { review: t, totals } = useWords();
  const format = useFormat();
  const most = Math.max(...months.map(({ spent }) => spent), 1);
  return (
    <section className="card" aria-label={t.byMonth}>
      <header>
        <h2>{t.byMonth}</h2>
      </header>
      <table className="month-table">
        <thead>
          <tr className="muted small">
            <th>{t.month}</th>
            <th>{totals.spent}</th>
            <th>{totals.income}</th>
          </tr>
        </thead>
        <tbody>
          {months.map(({ period, spent, income }) => (
            <tr key={period}>
              <th scope="row">
                <a href={hrefTo('ledger', { period, shown })}>{format.shortMonth(period)}</a>
              </th>
              <td>
                {format.money(spent, currency)}
                <Bar share={spent / most} />
              </td>
              <td>{format.money(income, currency)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
