import './totals.css';
import type { SummaryResult, Total } from '#ledger/api';
import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { savedOf } from '../entries/spending';
import { words } from '../findings/words';
import { useFormat, useWords, useWordsOf } from '../words/locale';

interface Props {
  total: Total;
  /** How spending differs from the period before. */
  percent?: number | null;
  against: string;
}

export function Totals({ total, percent, against }: Props): ReactNode {
  const { totals: t } = useWords();
  const format = useFormat();
  const money = (amount: number): string => format.money(amount, total.currency);
  return (
    <dl>
      <div className="spent">
        <dt>{t.spent}</dt>
        <dd className="headline">{money(total.spent)}</dd>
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
      {total.refund !== 0 && (
        <div>
          <dt>{t.refund}</dt>
          <dd>{money(total.refund)}</dd>
        </div>
      )}
      <div>
        <dt>{t.balance}</dt>
        <dd>{money(savedOf(total))}</dd>
      </div>
    </dl>
  );
}

/** The currencies that are not showing, in one line so that they do not fill a phone's screen, and what all come to. */
export function OtherTotals({ summary, shown }: { summary: SummaryResult; shown: Total }): ReactNode {
  const { totals: t } = useWords();
  const { inAll } = useWordsOf(words);
  const { converted } = summary;
  const totals = summary.totals.filter(({ currency }) => currency !== shown.currency);
  const isForeign = summary.totals.some(({ currency, spent }) => spent !== 0 && currency !== converted?.currency);
  const whole = isForeign && converted?.unconverted.length === 0 && converted;
  const format = useFormat();
  const lines = (['spent', 'income'] as const)
    .map((name) => ({ name, own: totals.filter((total) => total[name] !== 0) }))
    .filter(({ own }) => own.length > 0);
  return (
    (lines.length > 0 || whole) && (
      <div className="other-totals small">
        {lines.map(({ name, own }) => (
          <p key={name} className="figures">
            <span className="muted">{t.also[name]}</span>
            {own.map((total) => (
              <strong key={total.currency}>{format.money(total[name], total.currency)}</strong>
            ))}
          </p>
        ))}
        {whole && (
          <p className="figures">
            <span className="muted">{inAll(whole.currency)}</span>
            <strong>{format.money(whole.spent, whole.currency)}</strong>
          </p>
        )}
      </div>
    )
  );
}
