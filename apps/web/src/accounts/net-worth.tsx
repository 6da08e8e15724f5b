import type { AccountList, Money, NetWorth } from '#ledger/api';
import type { ReactNode } from 'react';
import { axes, faded, useChart } from '../charts/use-chart';
import { Unconverted } from '../currencies/unconverted';
import { colourOf } from '../settings/theme';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { words } from './words';

interface Point {
  date: string;
  amount: number;
  isPartial: boolean;
}

export function NetWorthCard({ list }: { list: AccountList }): ReactNode {
  const { accounts: t } = useWords();
  const format = useFormat();
  const { partlyKnown } = useWordsOf(words);
  const { netWorth, converted } = list;
  const history = list.history?.filter(({ known }) => known !== 'none') ?? [];
  const only = netWorth.length === 1 ? netWorth[0] : undefined;
  const whole = only ?? converted;
  if (!whole) return null;
  const leftOutOf = (day: NetWorth): Money[] => (only ? [] : (day.converted?.unconverted ?? []));
  const amountOn = (day: NetWorth): number =>
    (only ? day.netWorth.find(({ currency }) => currency === only.currency) : day.converted)?.amount ?? 0;
  // A month that lacks a rate which today has would show a rise that never happened.
  const leftOut = leftOutOf(list);
  const isComparable = (day: NetWorth): boolean =>
    leftOutOf(day).every(({ currency }) => leftOut.some((other) => other.currency === currency));
  const points = history
    .filter(isComparable)
    .map((day) => ({ date: day.date, amount: amountOn(day), isPartial: day.known === 'some' }));
  return (
    <section className="card net-worth" aria-label={t.netWorth}>
      <div>
        <h2 className="muted small">{t.netWorth}</h2>
        <p className="headline">{format.money(whole.amount, whole.currency)}</p>
        {netWorth.length > 1 && (
          <p className="figures muted small">
            {netWorth.map(({ amount, currency }) => (
              <span key={currency}>{format.money(amount, currency)}</span>
            ))}
          </p>
        )}
      </div>
      <Unconverted sums={leftOut} to={whole.currency} />
      {points.length > 1 && <WorthChart points={points} currency={whole.currency} />}
      {points.length > 1 && points.some(({ isPartial }) => isPartial) && <p className="muted small">{partlyKnown}</p>}
      {points.length < history.length && <p className="muted small">{t.monthsLeftOut}</p>}
    </section>
  );
}

function WorthChart({ points, currency }: { points: Point[]; currency: string }): ReactNode {
  const { accounts: t } = useWords();
  const format = useFormat();
  const canvas = useChart<'line'>(() => ({
    type: 'line',
    data: {
      labels: points.map(({ date }) => format.shortMonth(date)),
      datasets: [
        {
          data: points.map(({ amount }) => amount),
          borderColor: colourOf('--chart'),
          backgroundColor: faded(colourOf('--chart')),
          borderWidth: 2,
          segment: { borderDash: ({ p0DataIndex }) => (points[p0DataIndex]!.isPartial ? [4, 4] : undefined) },
          pointRadius: 0,
          fill: 'origin',
        },
      ],
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: axes(format),
      plugins: {
        tooltip: {
          callbacks: {
            title: ([point]) => format.day(points[point!.dataIndex]!.date),
            label: ({ dataIndex }) => format.money(points[dataIndex]!.amount, currency),
          },
        },
      },
    },
  }));
  const inWords = points.map(({ date, amount }) => `${format.day(date)} ${format.money(amount, currency)}`);
  return (
    <div className="time-chart" role="img" aria-label={`${t.overTime}: ${inWords.join('; ')}`}>
      <canvas ref={canvas} />
    </div>
  );
}
