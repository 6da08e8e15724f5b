import type { Total } from '#ledger/api';
import type { ReactNode } from 'react';
import { useFormat, useWords } from '../words/locale';

/** One currency's spending, with its income and refunds where there are any. */
export function TotalsLine({ total }: { total: Total }): ReactNode {
  const { totals: t } = useWords();
  const format = useFormat();
  const shown = (['spent', 'income', 'refund'] as const).filter((name) => name === 'spent' || total[name] > 0);
  return (
    <dl className="totals-line">
      {shown.map((name) => (
        <div key={name}>
          <dt>{t[name]}</dt>
          <dd>{format.money(total[name], total.currency)}</dd>
        </div>
      ))}
    </dl>
  );
}
