import './review.css';
import type { SummaryResult } from '#ledger/api';
import { CalendarRange, ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { CurrencySwitch } from '../currencies/currency-switch';
import { ALL_IN_ONE, inCurrency, shownOf } from '../currencies/in-currency';
import { Unconverted } from '../currencies/unconverted';
import { useRead } from '../entries/queries';
import { ShareBars } from '../entries/share-bars';
import { incomeByCategory, savedOf, type Share, spendingByCategory } from '../entries/spending';
import { Moves } from '../findings/moves';
import { words } from '../findings/words';
import { comparedWith, isPeriod, rangeOf, shifted, spanOf } from '../ledger/period';
import { TagTotals } from '../ledger/tag-totals';
import { OtherTotals, Totals } from '../ledger/totals';
import { InReviewLine } from '../reviews/in-review';
import { useMe } from '../session/me';
import { goTo, type Params } from '../shell/route';
import { Button } from '../ui/button';
import { Empty, Loaded } from '../ui/states';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { LargestExpenses } from './largest-expenses';
import { MonthTable } from './month-table';

const CATEGORIES_SHOWN = 8;

/** A year on one page: what came in, where it went and what was saved. */
export function ReviewView({ params }: { params: Params }): ReactNode {
  const { review: t, ledger } = useWords();
  const format = useFormat();
  const me = useMe();
  const year = isPeriod(params.year) && spanOf(params.year!) === 'year' ? params.year! : format.today().slice(0, 4);
  const change = (changes: Params): void => goTo('review', { ...params, ...changes }, { replace: true });
  const before = comparedWith(year, format.today());
  const query = useRead('get_summary', {
    ...rangeOf(year),
    groupBy: 'month',
    convertTo: me.currency,
    compareStartDate: before.startDate,
    compareEndDate: before.endDate,
  });
  return (
    <div className="page review" aria-busy={query.isPlaceholderData}>
      <header className="page-header">
        <h1 className="apart">{t.title(year)}</h1>
        <Button icon={ChevronLeft} label={ledger.previous.year} onClick={() => change({ year: shifted(year, -1) })} />
        <Button icon={ChevronRight} label={ledger.next.year} onClick={() => change({ year: shifted(year, 1) })} />
      </header>
      <Loaded query={query}>
        {(summary) =>
          summary.count === 0 ? (
            <Empty icon={CalendarRange} title={t.none} />
          ) : (
            <Year
              summary={summary}
              shown={shownOf(
                summary,
                params.shown ?? (summary.converted?.byCategory.length ? ALL_IN_ONE : undefined),
                me.currency,
              )}
              onShow={(shown) => change({ shown })}
            />
          )
        }
      </Loaded>
    </div>
  );
}

function Year({
  summary,
  shown,
  onShow,
}: {
  summary: SummaryResult;
  shown: string;
  onShow(shown: string): void;
}): ReactNode {
  const { review: t, ledger } = useWords();
  const format = useFormat();
  const found = useWordsOf(words);
  const year = summary.startDate!.slice(0, 4);
  const part = inCurrency(summary, shown);
  const { total, currency, unconverted, difference, moved } = part;
  const saved = savedOf(total);
  const breakdown = (title: string, shares: Share[]): ReactNode =>
    shares.length > 0 && (
      <section className="card" aria-label={title}>
        <header>
          <h2>{title}</h2>
        </header>
        <ShareBars shares={shares} currency={currency} most={CATEGORIES_SHOWN} />
      </section>
    );
  return (
    <>
      <section className="card totals" aria-label={ledger.totals}>
        <CurrencySwitch totals={summary.totals} shown={shown} onChange={onShow} />
        <Totals
          total={total}
          percent={difference?.spentPercent}
          against={ledger.against(false, format.today().startsWith(year))}
        />
        {saved > 0 && total.income > 0 && <p className="muted">{t.savedShare(format.percent(saved / total.income))}</p>}
        {!unconverted && <OtherTotals summary={summary} shown={total} />}
        <Unconverted sums={unconverted} to={currency} since={summary.startDate} />
        <InReviewLine inReview={summary.inReview} />
      </section>
      <div className="review-parts">
        <MonthTable months={part.byPeriod} currency={currency} shown={shown} />
        {breakdown(t.wentTo, spendingByCategory(part, currency))}
        {breakdown(t.cameFrom, incomeByCategory(part, currency))}
        {moved.length > 0 && summary.comparison!.count > 0 && (
          <section className="card" aria-label={found.moved}>
            <header>
              <h2>{found.moved}</h2>
            </header>
            <Moves moves={moved} />
          </section>
        )}
        <LargestExpenses year={year} currency={shown === ALL_IN_ONE ? undefined : currency} />
        <TagTotals tags={part.byTag} />
      </div>
    </>
  );
}
