import './reviews.css';
import type { InReview } from '#ledger/api';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBook } from '../books/books';
import { useRead } from '../entries/queries';
import { hrefTo } from '../shell/route';
import { useFormat, useWords } from '../words/locale';

/** Leads to the reviews. They are those of the book in use, so under another book's card it is only text. */
export function ReviewsLink({ children }: { children: string }): ReactNode {
  const { book } = useBook();
  return (
    <p className="in-review">
      <ListChecks />
      {book?.inUse ? <a href={hrefTo('reviews')}>{children}</a> : children}
    </p>
  );
}

/** Says that open reviews could move a summary. One that an earlier release stored has no `inReview`. */
export function InReviewLine({ inReview }: { inReview?: InReview }): ReactNode {
  const { reviews: t } = useWords();
  const format = useFormat();
  if (!inReview?.count) return null;
  const amounts = inReview.amounts.map(({ amount, currency }) => format.money(amount, currency));
  return <ReviewsLink>{t.couldMove(inReview.count, amounts.join(' + '))}</ReviewsLink>;
}

export const useReviewCount = (): number | undefined => useRead('list_reviews', { pageSize: 1 }).data?.total;

/** The whole book's count, whatever period is showing. */
export function ReviewCount(): ReactNode {
  const { reviews: t } = useWords();
  const count = useReviewCount();
  return (
    Boolean(count) && (
      <a className="chip review-count" href={hrefTo('reviews')}>
        <ListChecks />
        {t.open(count!)}
      </a>
    )
  );
}
