import type { Review, ReviewAnswer } from '#ledger/api';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { useWords } from '../words/locale';
import { answerInWords } from './question';
import { choicesOf } from './use-answers';

interface Props {
  selected: Review[];
  onAnswer(answers: ReviewAnswer[]): void;
}

/** Answers several reviews at once: each as it was assumed, or all with an answer that they share. */
export function SelectionBar({ selected, onAnswer }: Props): ReactNode {
  const t = useWords();
  const shared = selected.map(choicesOf).reduce((common, own) => common.filter((answer) => own.includes(answer)));
  const areTransfers = selected.every((review) => review.kind === 'match' && review.isTransfer);
  return (
    <section className="card selection-bar" aria-label={t.reviews.selected(selected.length)}>
      <div className="spread">
        <strong>{t.reviews.selected(selected.length)}</strong>
        <Button kind="primary" onClick={() => onAnswer(selected.map(({ id, assumed }) => ({ id, answer: assumed })))}>
          {t.reviews.asAssumed}
        </Button>
      </div>
      {shared.length > 0 && (
        <div className="actions answers">
          {shared.map((answer) => (
            <Button key={answer} onClick={() => onAnswer(selected.map(({ id }) => ({ id, answer })))}>
              {answerInWords(answer, t, areTransfers)}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
