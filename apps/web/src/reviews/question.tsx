import type { Review, ReviewAnswer } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { Button } from '../ui/button';
import type { Words } from '../words/en';
import { useWords } from '../words/locale';
import { OtherSideDialog } from './other-side-dialog';
import { Sides } from './sides';
import { type Answering, choicesOf } from './use-answers';

interface Props {
  review: Review;
  answering: Answering;
  /** Stands beside the question. */
  aside?: ReactNode;
}

export const answerInWords = (answer: ReviewAnswer['answer'], t: Words, isTransfer = false): string =>
  answer === 'same' || answer === 'different'
    ? t.reviews.answers[isTransfer ? 'transfer' : 'payment'][answer]
    : t.types[answer];

/** One review: what is asked, why, how it counts meanwhile, and a button for each answer. */
export function Question({ review, answering, aside }: Props): ReactNode {
  const words = useWords();
  const { reviews: t } = words;
  const { canWrite } = useBook();
  const [isNamingSide, setNamingSide] = useState(false);
  const isMatch = review.kind === 'match';
  const isTransfer = isMatch && review.isTransfer;
  const isSent = answering.isSent(review);
  const choose = (answer: ReviewAnswer['answer']): void =>
    answer === 'transfer' && !isMatch && review.newAccount
      ? setNamingSide(true)
      : answering.send([{ id: review.id, answer }]);
  return (
    <div className="stack tight question">
      <div className="spread">
        <strong>{t.asks[isTransfer ? 'transfer' : review.kind]}</strong>
        {aside}
      </div>
      <Sides sides={isMatch ? review.sides : [review.side]} />
      <p className="muted small">
        {t.because(review.reason, isMatch ? t.assumed[review.assumed] : t.assumedType(words.types[review.assumed]))}
      </p>
      {canWrite && (
        <div className="actions answers">
          {choicesOf(review).map((answer) => (
            <Button key={answer} busy={isSent} onClick={() => choose(answer)}>
              {answerInWords(answer, words, isTransfer)}
            </Button>
          ))}
        </div>
      )}
      {isNamingSide && !isMatch && (
        <OtherSideDialog
          review={review}
          onAnswer={(answer) => answering.send([answer])}
          onClose={() => setNamingSide(false)}
        />
      )}
    </div>
  );
}
