import type { Vocabulary } from '#contracts';
import { findNumbers, type NumberMention } from './amounts/find-numbers.js';
import { splitClauses, type Clause } from './text/clauses.js';
import { foldAndMask } from './text/mask.js';
import { blankOut, type Span } from './text/pattern.js';
import { findTimes, type TimeMention } from './times/find-times.js';
import { perVocabulary } from './vocabulary.js';

export interface ReadClause extends Clause {
  /** Its part of `Reading.text`. */
  text: string;
  times: TimeMention[];
  numbers: NumberMention[];
}

/** A message with its times and numbers found. Offsets hold for both `message` and `text`. */
export interface Reading {
  message: string;
  /** The message folded, with titles, names and ids blanked. */
  text: string;
  today: string;
  /** The toolset's words that it was read with. */
  vocabulary: Vocabulary | undefined;
  times: TimeMention[];
  clauses: ReadClause[];
}

export function readMessage(message: string, today: string, vocabulary: Vocabulary | undefined): Reading {
  const text = foldAndMask(message, vocabulary);
  const times = findTimes(text, today, vocabulary);
  const timeless = blankOut(text, times);
  const numbers = findNumbers(timeless, vocabulary);
  const [timesUpTo, numbersUpTo] = [takerOf(times), takerOf(numbers)];
  const clauses = splitClauses(blankOut(timeless, numbers)).map((clause) => ({
    ...clause,
    text: text.slice(clause.from, clause.to),
    times: timesUpTo(clause.to),
    numbers: numbersUpTo(clause.to),
  }));
  return { message, text, today, vocabulary, times, clauses };
}

const readingsWith = perVocabulary(() => new WeakMap<object, Map<string, Reading>>());

/** `readMessage`, cached for as long as `context` lives, since several guardrails read the same message. */
export function readingOf(message: string, context: { today: string }, vocabulary?: Vocabulary): Reading {
  const readings = readingsWith(vocabulary);
  const known = readings.get(context) ?? new Map<string, Reading>();
  if (!known.has(message)) readings.set(context, known.set(message, readMessage(message, context.today, vocabulary)));
  return known.get(message)!;
}

/** Returns a function that consumes and returns the spans that start before an offset. The spans must be in order. */
function takerOf<T extends Span>(spans: T[]): (offset: number) => T[] {
  let next = 0;
  return (offset) => {
    const first = next;
    while ((spans[next]?.from ?? Infinity) < offset) next++;
    return spans.slice(first, next);
  };
}

export const phraseOf = ({ message }: Reading, { from, to }: Span): string => message.slice(from, to);

export const mayBeAmount = ({ role }: NumberMention): boolean => role === 'amount' || role === 'bare';

export const amountsIn = ({ clauses }: Reading): NumberMention[] =>
  clauses.flatMap(({ numbers }) => numbers.filter(mayBeAmount));
