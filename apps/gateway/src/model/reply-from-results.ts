import { onlyAsks, questionsIn, readingOf } from '#language';
import { type GuidedOutcome, guidedOutcomes } from './guided-outcomes.js';
import type { Question } from './types.js';

const THEN = /然后|之后|顺便|再(?![记来加])|\b(?:then|also|afterwards)\b/;

/** The results' own words, where they answer all that the message asks. That spares a request, which is half the wait. */
export function replyFromResults({ current, tools }: Question): string | null {
  const all = guidedOutcomes(current.rounds, tools);
  const last = guidedOutcomes(current.rounds.slice(-1), tools);
  const tells = ({ effect, guide, result }: GuidedOutcome): boolean =>
    result.success ? effect === 'write' || guide?.answers === true : result.code === 'declined';
  if (!current.context || last.length === 0 || !last.every(tells)) return null;

  const reading = readingOf(current.message, current.context);
  const told = all.filter((outcome) => tells(outcome) && !outcome.result.repeated);
  const writes = told.filter(({ effect }) => effect === 'write');
  if (questionsIn(reading).length > 0 && writes.length === told.length) return null;
  if (!onlyAsks(reading)) {
    const goesOn = reading.clauses.some(
      ({ to, numbers }, at, clauses) =>
        at > 0 && numbers.length === 0 && THEN.test(reading.text.slice(clauses[at - 1]!.to, to)),
    );
    if (goesOn) return null;
  }
  return told.map(({ result }) => result.message).join('\n') || null;
}
