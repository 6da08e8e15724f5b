import type { GetSummaryArgs } from '#ledger/api';
import type { ReactNode } from 'react';
import { CurrencySwitch } from '../currencies/currency-switch';
import { inCurrency, shownOf } from '../currencies/in-currency';
import { Unconverted } from '../currencies/unconverted';
import { useRead } from '../entries/queries';
import { spendingByCategory } from '../entries/spending';
import { InReviewLine } from '../reviews/in-review';
import { useMe } from '../session/me';
import { Loaded } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { Breakdown } from './breakdown';
import { Budgets } from './budgets';
import { CategoryChart } from './category-chart';
import { type Filters, isNarrowed, itemFilterOf } from './filters';
import { comparedWith, firstDayOf, spanOf } from './period';
import { TagTotals } from './tag-totals';
import { TimeChart } from './time-chart';
import { OtherTotals, Totals } from './totals';

interface Props {
  filters: Filters;
  onChange(change: Partial<Filters>): void;
}

/** Totals, charts and budgets. Each chart ignores the filter that it sets, so another choice stays one click away. */
export function Overview({ filters, onChange }: Props): ReactNode {
  const { ledger: t } = useWords();
  const me = useMe();
  const today = useFormat().today();
  const { period, category, step } = filters;
  const isMonth = spanOf(period) === 'month';
  const argsFor = (chosen: Filters): GetSummaryArgs => {
    const compared = chosen.step ? {} : comparedWith(period, today);
    return {
      ...itemFilterOf(chosen),
      groupBy: isMonth ? 'day' : 'month',
      convertTo: me.currency,
      compareStartDate: compared.startDate,
      compareEndDate: compared.endDate,
    };
  };
  const selected = useRead('get_summary', argsFor(filters));
  const overTime = useRead('get_summary', argsFor({ ...filters, step: undefined }));
  const byCategory = useRead('get_summary', argsFor({ ...filters, category: undefined }));

  const shown = selected.data ? shownOf(selected.data, filters.shown, me.currency) : me.currency;
  const hasCharts = Boolean(overTime.data?.count || byCategory.data?.count || overTime.error || byCategory.error);
  return (
    <>
      <section className="card totals" aria-busy={selected.isPlaceholderData} aria-label={t.totals}>
        <Loaded query={selected}>
          {(summary) => {
            const { total, currency, unconverted, difference } = inCurrency(summary, shown);
            return (
              <>
                <CurrencySwitch totals={summary.totals} shown={shown} onChange={(code) => onChange({ shown: code })} />
                {isNarrowed(filters) && <p className="tag">{t.ofMatching(summary.count)}</p>}
                <Totals
                  total={total}
                  percent={difference?.spentPercent}
                  against={t.against(isMonth, today.startsWith(period))}
                />
                {!unconverted && <OtherTotals summary={summary} shown={total} />}
                <Unconverted sums={unconverted} to={currency} since={firstDayOf(summary)} />
                <InReviewLine inReview={summary.inReview} />
              </>
            );
          }}
        </Loaded>
      </section>
      <div className="charts" aria-busy={selected.isPlaceholderData}>
        {hasCharts && selected.data && (
          <>
            <section className="card">
              <header>
                <h2>{isMonth ? t.byDay : t.byMonth}</h2>
              </header>
              <Loaded query={overTime}>
                {(summary) => {
                  const { byPeriod, currency } = inCurrency(summary, shown);
                  return (
                    <TimeChart
                      period={period}
                      sums={byPeriod}
                      currency={currency}
                      chosen={step}
                      onChoose={(chosen) => onChange({ step: chosen })}
                    />
                  );
                }}
              </Loaded>
            </section>
            <section className="card">
              <header>
                <h2>{t.byCategory}</h2>
              </header>
              <Loaded query={byCategory}>
                {(summary) => {
                  const part = inCurrency(summary, shown);
                  return (
                    <CategoryChart
                      shares={spendingByCategory(part, part.currency)}
                      currency={part.currency}
                      chosen={category}
                      onChoose={(chosen) => onChange({ category: chosen })}
                    />
                  );
                }}
              </Loaded>
            </section>
          </>
        )}
        {selected.data && <TagTotals tags={inCurrency(selected.data, shown).byTag} />}
        {period !== 'all' && <Budgets period={period} />}
        {hasCharts && selected.data && (
          <Breakdown filters={filters} args={argsFor(filters)} shown={shown} onChange={onChange} />
        )}
      </div>
    </>
  );
}
