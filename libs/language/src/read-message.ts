import { findNumbers, type NumberMention } from './amounts/find-numbers.js';
import { splitClauses, type Clause } from './text/clauses.js';
import { foldAndMask } from './text/mask.js';
import { blankOut, type Span } from './text/pattern.js';
import { findTimes, type TimeMention } from './times/find-times.js';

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
  times: TimeMention[];
  clauses: ReadClause[];
}

export function readMessage(message: string, today: string): Reading {
  const text = foldAndMask(message);
  const times = findTimes(text, today);
  const timeless = blankOut(text, times);
  const numbers = findNumbers(timeless);
  const [timesUpTo, numbersUpTo] = [dealer(times), dealer(numbers)];
  const clauses = splitClauses(blankOut(timeless, numbers)).map((clause) => ({
    ...clause,
    text: text.slice(clause.from, clause.to),
    times: timesUpTo(clause.to),
    numbers: numbersUpTo(clause.to),
  }));
  return { message, text, today, times, clauses };
}

const readings = new WeakMap<object, Map<string, Reading>>();

/** As `readMessage`, but each text only once for a context, since a turn looks at its messages many times. */
export function readingOf(message: string, context: { today: string }): Reading {
  const known = readings.get(context) ?? new Map<string, Reading>();
  if (!known.has(message)) readings.set(context, known.set(message, readMessage(message, context.today)));
  return known.get(message)!;
}

/** Hands out ordered spans: each call gives those not yet given that start before an offset. */
function dealer<T extends Span>(spans: T[]): (offset: number) => T[] {
  let next = 0;
  return (offset) => {
    const first = next;
    while ((spans[next]?.from ?? Infinity) < offset) next++;
    return spans.slice(first, next);
  };
}

export const phraseOf = ({ message }: Reading, { from, to }: Span): string => message.slice(from, to);

export const mayBeMoney = ({ role }: NumberMention): boolean => role === 'money' || role === 'bare';

export const amountsIn = ({ clauses }: Reading): NumberMention[] =>
  clauses.flatMap(({ numbers }) => numbers.filter(mayBeMoney));
