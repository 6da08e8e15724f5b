import { Check, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePresentChange } from '../../entries/present';
import { useRead } from '../../entries/queries';
import { UndoButton } from '../../entries/undo-button';
import { Answered } from '../../reviews/answered';
import { ReviewsLink } from '../../reviews/in-review';
import { Question } from '../../reviews/question';
import { useAnswers } from '../../reviews/use-answers';
import { Loaded } from '../../ui/states';
import { TapGuard } from '../../ui/tap-guard';
import { useWords } from '../../words/locale';
import { Card, type CardProps } from './card';

const REVIEWS_SHOWN = 5;

export function ReviewsCard({ call, result: { reviews, total } }: CardProps<'list_reviews'>): ReactNode {
  const { reviews: t } = useWords();
  const ids = reviews.slice(0, REVIEWS_SHOWN).map(({ id }) => id);
  return (
    <Card
      call={call}
      heading={
        <>
          <ListChecks />
          {total > 0 ? t.open(total) : t.none}
        </>
      }
    >
      {ids.length > 0 && <OpenQuestions ids={ids} />}
      {ids.length < total && <ReviewsLink>{t.seeAll}</ReviewsLink>}
    </Card>
  );
}

/** Those of some reviews that are still open, to be answered in place. */
export function OpenQuestions({ ids }: { ids: string[] }): ReactNode {
  const { reviews: t } = useWords();
  const answering = useAnswers();
  return (
    <Loaded query={useRead('list_reviews', { ids })}>
      {({ reviews }) => (
        <TapGuard layout={reviews.map(({ id }) => id).join()}>
          {reviews.map((review) => (
            <Question key={review.id} review={review} answering={answering} />
          ))}
          {reviews.length < ids.length && <span className="tag">{t.settledSince(ids.length - reviews.length)}</span>}
        </TapGuard>
      )}
    </Loaded>
  );
}

export function AnswerCard({ call, result }: CardProps<'answer_review'>): ReactNode {
  const { reviews: t } = useWords();
  const isUndone = usePresentChange(result.changeId).data?.undone ?? false;
  return (
    <Card
      call={call}
      className={isUndone ? 'undone' : 'done'}
      heading={
        <>
          <Check />
          {t.answered}
        </>
      }
      actions={<UndoButton changeId={result.changeId} undone={isUndone} />}
    >
      <Answered result={result} />
      {result.remaining > 0 && <ReviewsLink>{t.open(result.remaining)}</ReviewsLink>}
    </Card>
  );
}
