import { inLanguage, isAdvice, type ToolResult } from '#contracts';
import { onlyAsks, questionsIn, readingOf } from '#language';
import type { Question } from '../types.js';

/** False where the run ended with a write and the message asks no question: its results then say it all. */
export function wordsNeeded({ current: { message, context, rounds } }: Question): boolean {
  const endsInWrite = rounds.at(-1)?.outcomes.every(({ effect }) => effect === 'write');
  return !endsInWrite || questionsIn(readingOf(message, context!)).length > 0;
}

/**
 * The reply: what the writes themselves say, the model's `words`, and a line where nothing was written. So whatever
 * a small model claims, the user is told what happened.
 */
export function withOutcomes(words: string, question: Question, quotesResults = false): string {
  const { current, tools, withholdsWrites, guard } = question;
  const { message, context, rounds } = current;
  const writesIn = (some: typeof rounds): ToolResult[] =>
    some.flatMap(({ outcomes }) => outcomes.flatMap(({ effect, result }) => (effect === 'write' ? [result] : [])));
  const writes = writesIn(rounds);
  const mayHaveWritten = writes.some((result) => result.success || result.code === 'outcome_unknown');
  // An earlier refusal may have been mended since.
  const isOpen = (result: ToolResult): boolean =>
    result.code === 'outcome_unknown' || writesIn(rounds.slice(-1)).includes(result);
  const told = writes.filter(
    (result) => !result.repeated && (result.success || (isOpen(result) && !isAdvice({ effect: 'write', result }))),
  );

  const nothing = inLanguage(context!.locale, '这条消息没有做任何更改。', 'This message changed nothing.');
  const hasWrites = withholdsWrites || tools.some(({ effect }) => effect === 'write');
  const mayMislead = writes.length > 0 || (hasWrites && !onlyAsks(readingOf(message, context!)));
  const saysNothing = !mayHaveWritten && mayMislead && !words.includes(nothing);
  // Beside the writes that ran, the user would not notice one that was turned back.
  const isTurnedBack = rounds.some(({ outcomes }) => outcomes.some((each) => each.effect !== 'read' && isAdvice(each)));
  const leftOut = mayHaveWritten && isTurnedBack && guard?.unusedNote();
  const quoted = quotesResults ? told.map((result) => result.message) : [];
  const parts = [...quoted, words, leftOut, saysNothing && `(${nothing})`];
  return parts.filter(Boolean).join('\n') || nothing;
}
