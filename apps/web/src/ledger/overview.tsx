import type { ReactNode } from 'react';
import { useRead } from '../entries/queries';
import { noTotal, spendingByCategory } from '../entries/spending';
import { useMe } from '../session/me';
import { Segments } from '../ui/field';
import { useFormat, useWords } from '../words/locale';
import { Budgets } from './budgets';
import { CategoryChart } from './category-chart';
import { type Filters, itemFilterOf } from './filters';
import { comparedWith, rangeOf, spanOf } from './period';
import { TimeChart } from './time-chart';
import { Totals } from './totals';

/** Totals, charts and budgets. Each chart ignores the filter that it sets, so another choice stays one click away. */
export function Overview({
  filters,
  onChange,
}: {
  filters: Filters;
  onChange(change: Partial<Filters>): void;
}): ReactNode {
  const { ledger: t, item } = useWords();
  const me = useMe();
  const today = useFormat().today();
  const { period, category, step } = filters;
  const { keyword } = itemFilterOf(filters);
  const compared = comparedWith(period, today);
  const isMonth = spanOf(period) === 'month';
  const args = {
    ...rangeOf(period),
    keyword,
    groupBy: isMonth ? ('day' as const) : ('month' as const),
    compareStartDate: compared.startDate,
    compareEndDate: compared.endDate,
  };
  const whole = useRead('get_summary', args);
  const narrowed = useRead('get_summary', { ...args, category });
  // The table says so when the ledger cannot be read.
  if (!whole.data || !narrowed.data) return !whole.error && !narrowed.error && <div className="totals skeleton" />;

  const currencies = whole.data.totals.map((total) => total.currency);
  const currency = currencies.find((code) => code === filters.currency) ?? currencies[0] ?? me.currency;
  const { totals, byPeriod = [], comparison } = narrowed.data;
  return (
    <>
      <section className="card totals" aria-busy={narrowed.isPlaceholderData} aria-label={t.totals}>
        {(category || keyword) && (
          <p className="tag">{[category, keyword && `“${keyword}”`].filter(Boolean).join(' · ')}</p>
        )}
        {(totals.length > 0 ? totals : [noTotal(currency)]).map((total) => (
          <Totals
            key={total.currency}
            total={total}
            percent={comparison?.difference.totals.find((other) => other.currency === total.currency)?.spentPercent}
            against={t.against(isMonth, today.startsWith(period))}
          />
        ))}
      </section>
      <div className="charts" aria-busy={narrowed.isPlaceholderData}>
        {whole.data.count > 0 && (
          <>
            <section className="card over-time">
              <header>
                <h2>{isMonth ? t.byDay : t.byMonth}</h2>
                {currencies.length > 1 && (
                  <Segments
                    label={item.currency}
                    value={currency}
                    options={Object.fromEntries(currencies.map((code) => [code, code]))}
                    onChange={(code) => onChange({ currency: code })}
                  />
                )}
              </header>
              <TimeChart
                period={period}
                sums={byPeriod.filter((sum) => sum.currency === currency)}
                currency={currency}
                chosen={step}
                onChoose={(chosen) => onChange({ step: chosen })}
              />
            </section>
            <section className="card by-category">
              <header>
                <h2>{t.byCategory}</h2>
              </header>
              <CategoryChart
                shares={spendingByCategory(whole.data, currency)}
                currency={currency}
                chosen={category}
                onChoose={(chosen) => onChange({ category: chosen })}
              />
            </section>
          </>
        )}
        {isMonth && <Budgets month={period} />}
      </div>
    </>
  );
}
