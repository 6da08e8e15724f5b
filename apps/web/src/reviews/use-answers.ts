import type { AnswerResult, AnswerReviewArgs, Review, ReviewAnswer } from '#ledger/api';
import { useState } from 'react';
import { outbox, type Outgoing } from '../outbox/outbox';
import { useWrite } from '../outbox/use-write';
import { useStore } from '../state/store';
import { toastError } from '../ui/toasts';

export interface Answering {
  /** Sends answers as one change. */
  send(answers: ReviewAnswer[]): void;
  /** Its answer is in the outbox. */
  isSent(review: Review): boolean;
  /** What came of the answers that were given here, newest first. */
  results: AnswerResult[];
}

/** For a component that outlasts the questions, since each goes once it is answered. */
export function useAnswers(): Answering {
  const write = useWrite('answer_review');
  const [results, setResults] = useState<AnswerResult[]>([]);
  const sent = idsIn(useStore(outbox));
  return {
    results,
    isSent: ({ id }) => sent.has(id),
    send(answers) {
      if (answers.some(({ id }) => sent.has(id))) return;
      write
        .mutateAsync({ answers })
        .then((result) => result && setResults((earlier) => [...new Set([result, ...earlier])]), toastError);
    },
  };
}

function idsIn(all: Outgoing[]): Set<string> {
  const calls = all.flatMap((one) =>
    one.kind === 'call' && one.name === 'answer_review' && !one.refusal ? [one] : [],
  );
  return new Set(calls.flatMap(({ args }) => (args as AnswerReviewArgs).answers?.map(({ id }) => id) ?? []));
}

/** The answers that a review takes. */
export const choicesOf = (review: Review): ReviewAnswer['answer'][] =>
  review.kind === 'match' ? ['same', 'different'] : [...new Set([...review.choices, review.assumed])];
