import { phraseOf, type Reading } from './read-message.js';
import type { TimeHint } from './types.js';

/** Keeps the prompt small for a pasted list. Grounding itself reads every phrase. */
const MAX_HINTS = 40;

/** What the time phrases of a message mean, each once. */
export function timeHints(reading: Reading): TimeHint[] {
  const hints = new Map<string, TimeHint>();
  for (const time of reading.times) {
    const phrase = phraseOf(reading, time);
    if (time.readings[0] && hints.size < MAX_HINTS) hints.set(phrase, { phrase, ...time.readings[0] });
  }
  return [...hints.values()];
}
