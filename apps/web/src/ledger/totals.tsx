import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Total } from '../api/ledger-tools';
import { balanceOf } from '../entries/spending';
import { useFormat, useWords } from '../words/locale';

interface Props {
  total: Total;
  /** How spending differs from the period before. */
  percent?: number | null;
  against: string;
}

/** One currency. Two are never added together. */
export function Totals({ total, percent, against }: Props): ReactNode {
  const { totals: t } = useWords();
  const format = useFormat();
  const money = (amount: number): string => format.money(amount, total.currency);
  return (
    <dl>
      <div className="spent">
        <dt>{t.spent}</dt>
        <dd>{money(total.spent)}</dd>
        {percent ? (
          <dd className="trend">
            {percent > 0 ? <TrendingUp /> : <TrendingDown />}
            {t.trend(percent > 0, format.percent(Math.abs(percent) / 100), against)}
          </dd>
        ) : null}
      </div>
      <div>
        <dt>{t.income}</dt>
        <dd>{money(total.income)}</dd>
      </div>
      <div>
        <dt>{t.refund}</dt>
        <dd>{money(total.refund)}</dd>
      </div>
      <div>
        <dt>{t.balance}</dt>
        <dd>{money(balanceOf(total))}</dd>
      </div>
    </dl>
  );
}
