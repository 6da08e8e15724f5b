import type { Budget } from '#ledger/api';
import type { ReactNode } from 'react';
import { words } from '../findings/words';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { sumOf } from './spending';

export const budgetKey = ({ category, currency, every }: Budget): string => `${every} ${currency} ${category ?? ''}`;

export function BudgetBar({ budget }: { budget: Budget }): ReactNode {
  const { budgets: t } = useWords();
  const own = useWordsOf(words);
  const format = useFormat();
  const {
    category,
    currency,
    month,
    every,
    amount,
    carried = 0,
    spent,
    remaining,
    percent,
    state,
    unconverted,
  } = budget;
  const gap = format.money(Math.abs(remaining), currency);
  return (
    <span className={`budget ${state}`}>
      <span className="spread">
        <strong className="clip">{category ?? t.overall}</strong>
        {every && <span className="tag apart">{format.year(month)}</span>}
        <span className="budget-gap figure small">{state === 'over' ? t.over(gap) : t.left(gap)}</span>
      </span>
      <Bar share={percent / 100} />
      <span className="spread wraps muted small">
        <span>
          {format.money(spent, currency)} / {format.money(sumOf([amount, carried]), currency)}
        </span>
        {format.percent(percent / 100)}
      </span>
      {carried !== 0 && (
        <span className="muted small">
          {own.carried(format.money(amount, currency), format.money(Math.abs(carried), currency), carried > 0)}
        </span>
      )}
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
