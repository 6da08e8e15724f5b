import type { Review, ReviewAnswer } from '#ledger/api';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook, useBookId } from '../books/books';
import { useRead } from '../entries/queries';
import { UndoButton } from '../entries/undo-button';
import { hrefTo } from '../shell/route';
import { Checkbox } from '../ui/field';
import { Pager } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { TapGuard } from '../ui/tap-guard';
import { useWords } from '../words/locale';
import { Answered } from './answered';
import { Question } from './question';
import { SelectionBar } from './selection-bar';
import { type Answering, useAnswers } from './use-answers';

const PAGE_SIZE = 50;

export function ReviewsView(): ReactNode {
  return <Reviews key={useBookId()} />;
}

function Reviews(): ReactNode {
  const { reviews: t, views } = useWords();
  const [pageNum, setPageNum] = useState(1);
  const query = useRead('list_reviews', { pageNum, pageSize: PAGE_SIZE });
  const answering = useAnswers();
  const { results } = answering;
  const total = query.data?.total ?? 0;
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1>{views.reviews}</h1>
        {total > 0 && <span className="chip">{t.open(total)}</span>}
      </header>
      <Loaded query={query}>
        {(page) => (
          <TapGuard layout={[results.length, ...page.reviews.map(({ id }) => id)].join()}>
            {total > 0 ? (
              <Questions reviews={page.reviews} answering={answering} />
            ) : (
              <Empty icon={CircleCheck} title={t.none} hint={t.noneHint}>
                <a href={hrefTo('rules')}>{views.rules}</a>
              </Empty>
            )}
            <Pager page={page} onTurn={setPageNum} />
            {results.map((result) => (
              <section key={result.changeId} className="card answered">
                <header>
                  <h2>{t.answered}</h2>
                  <UndoButton changeId={result.changeId} />
                </header>
                <Answered result={result} />
              </section>
            ))}
          </TapGuard>
        )}
      </Loaded>
    </div>
  );
}

function Questions({ reviews, answering }: { reviews: Review[]; answering: Answering }): ReactNode {
  const { reviews: t } = useWords();
  const { canWrite } = useBook();
  const [ticked, setTicked] = useState<string[]>([]);
  const open = reviews.filter((review) => !answering.isSent(review));
  const selected = open.filter(({ id }) => ticked.includes(id));
  const canSelect = canWrite && reviews.length > 1;
  const tick = (id: string, isTicked: boolean): void =>
    setTicked(isTicked ? [...ticked, id] : ticked.filter((other) => other !== id));
  // The bar goes at once, and uncovers other questions' buttons.
  const [timesSent, setTimesSent] = useState(0);
  const sendSelected = (answers: ReviewAnswer[]): void => {
    answering.send(answers);
    setTicked([]);
    setTimesSent(timesSent + 1);
  };
  return (
    <TapGuard layout={String(timesSent)}>
      <p className="muted">{t.lead}</p>
      {canSelect && (
        <Checkbox
          label={t.selectAll(reviews.length)}
          checked={selected.length > 0 && selected.length === open.length}
          onChange={(isTicked) => setTicked(isTicked ? open.map(({ id }) => id) : [])}
        />
      )}
      <ul className="stack">
        {reviews.map((review) => (
          <li key={review.id} className="card">
            <Question
              review={review}
              answering={answering}
              aside={
                canSelect && (
                  <Checkbox
                    label={t.select}
                    checked={selected.includes(review)}
                    onChange={(isTicked) => tick(review.id, isTicked)}
                  />
                )
              }
            />
          </li>
        ))}
      </ul>
      {selected.length > 0 && <SelectionBar selected={selected} onAnswer={sendSelected} />}
    </TapGuard>
  );
}
