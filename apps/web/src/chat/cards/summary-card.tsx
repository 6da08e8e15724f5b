import type { GetSummaryArgs, GroupTotal, SummaryResult } from '#ledger/api';
import { ChartPie } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL_IN_ONE, type InCurrency, inCurrency } from '../../currencies/in-currency';
import { Unconverted } from '../../currencies/unconverted';
import { ShareBars } from '../../entries/share-bars';
import { incomeByCategory, savedOf, spendingByCategory } from '../../entries/spending';
import { TotalsLine } from '../../entries/totals-line';
import { AverageLine } from '../../findings/average-line';
import { Moves } from '../../findings/moves';
import { usePeriodInWords } from '../../findings/period-in-words';
import { Ranking } from '../../findings/ranking';
import { words } from '../../findings/words';
import { InReviewLine } from '../../reviews/in-review';
import { useFormat, useWords, useWordsOf } from '../../words/locale';
import { Card, type CardProps } from './card';
import { FilterLine } from './filter-line';

/** A year's months all show. */
const PERIODS_SHOWN = 12;

/** All of a summary's answer, so that no reply need repeat it. */
export function SummaryCard({ call, result }: CardProps<'get_summary'>): ReactNode {
  const t = useWords();
  const { convertedFrom } = useWordsOf(words);
  const format = useFormat();
  const inWords = usePeriodInWords();
  const { converted, comparison, totals } = result;
  const args: GetSummaryArgs = call.args ?? {};
  const codes = (comparison?.difference.totals ?? totals).map(({ currency }) => currency);
  const isForeign = converted && totals.some(({ currency }) => currency !== converted.currency);
  return (
    <Card
      call={call}
      heading={
        <>
          <ChartPie />
          <span className="clip">{inWords(result)}</span>
        </>
      }
      actions={t.entries(result.count)}
    >
      <FilterLine filter={args} />
      {(converted ? [ALL_IN_ONE] : codes).map((code) => (
        <Part key={code} part={inCurrency(result, code)} args={args} result={result} />
      ))}
      {isForeign && (
        <p className="figures muted small">
          <span>{convertedFrom}</span>
          {totals.map((total) => (
            <span key={total.currency}>{format.money(total[measureOf(args)], total.currency)}</span>
          ))}
        </p>
      )}
      {/* Where a rate is missing, the periods are compared in each currency apart. */}
      {converted &&
        !converted.difference &&
        codes.map((code) => <Comparison key={code} part={inCurrency(result, code)} args={args} result={result} />)}
      <InReviewLine inReview={result.inReview} />
    </Card>
  );
}

const measureOf = ({ type }: GetSummaryArgs): 'income' | 'spent' => (type === 'income' ? 'income' : 'spent');

interface PartProps {
  part: InCurrency;
  args: GetSummaryArgs;
  result: SummaryResult;
}

function Part({ part, args, result }: PartProps): ReactNode {
  const t = useWordsOf(words);
  const format = useFormat();
  const { totals } = useWords();
  const { total, currency, byGroup, byPeriod, average } = part;
  const measure = measureOf(args);
  const shares = (measure === 'income' ? incomeByCategory : spendingByCategory)(part, currency);
  const periods = byPeriod.map(({ period, count, [measure]: amount }): GroupTotal => ({
    ...{ currency, count, amount },
    name: period.length > 7 ? format.day(period, true) : format.month(period),
  }));
  const rows = [...byGroup, ...periods];
  const heading = [t.by[args.groupBy ?? 'month'], byGroup.length > 0 && average && t.average[average.per]];
  return (
    <>
      <TotalsLine total={total} />
      {total.income > 0 && total.spent !== 0 && (
        <p className="small">
          <span className="muted">{totals.balance}</span> {format.money(savedOf(total), currency)}
        </p>
      )}
      {average && <AverageLine average={average} />}
      {rows.length > 0 && (
        <>
          <p className="muted small">{heading.filter(Boolean).join(' · ')}</p>
          <Ranking rows={rows} most={periods.length > 0 ? PERIODS_SHOWN : undefined} />
        </>
      )}
      {shares.length > 1 && !args.groupBy && !result.comparison && <ShareBars shares={shares} currency={currency} />}
      <Comparison part={part} args={args} result={result} />
      <Unconverted sums={part.unconverted} to={currency} since={result.startDate} />
    </>
  );
}

function Comparison({ part: { difference, moved }, args, result: { comparison } }: PartProps): ReactNode {
  const t = useWordsOf(words);
  const format = useFormat();
  const inWords = usePeriodInWords();
  if (!difference || !comparison) return null;
  const { spentPercent, currency } = difference;
  return (
    <>
      <dl className="totals-line">
        <div>
          <dt>{t.against(inWords(comparison))}</dt>
          <dd>
            {format.money(difference[measureOf(args)], currency, 'always')}{' '}
            {spentPercent ? <span className="muted small">{format.percent(Math.abs(spentPercent) / 100)}</span> : null}
          </dd>
        </div>
      </dl>
      {moved.length > 0 && <Moves moves={moved} />}
    </>
  );
}
