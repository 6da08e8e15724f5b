import type { Budget } from '#ledger/api';
import type { ReactNode } from 'react';
import { useFormat, useWords } from '../words/locale';

export const budgetKey = ({ category, currency }: Budget): string => `${currency} ${category ?? ''}`;

export function BudgetBar({ budget }: { budget: Budget }): ReactNode {
  const { budgets: t } = useWords();
  const format = useFormat();
  const { category, currency, amount, spent, remaining, percent, state, unconverted } = budget;
  const gap = format.money(Math.abs(remaining), currency);
  return (
    <span className={`budget ${state}`}>
      <span className="spread">
        <strong className="clip">{category ?? t.overall}</strong>
        <span className="budget-gap figure small">{state === 'over' ? t.over(gap) : t.left(gap)}</span>
      </span>
      <Bar share={percent / 100} />
      <span className="spread wraps muted small">
        <span>
          {format.money(spent, currency)} / {format.money(amount, currency)}
        </span>
        {format.percent(percent / 100)}
      </span>
      {unconverted && (
        <span className="small caution">
          {t.leftOut(unconverted.map((sum) => format.money(sum.amount, sum.currency)).join(' · '))}
        </span>
      )}
    </span>
  );
}

/** Draws a share that is also given in figures beside it. */
export function Bar({ share }: { share: number }): ReactNode {
  return (
    <span className="bar">
      <span style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }} />
    </span>
  );
}
