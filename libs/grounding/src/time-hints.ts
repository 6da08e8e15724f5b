import { phraseOf, readMessage } from './read-message.js';
import type { TimeHint } from './types.js';

/** Keeps the prompt small for a pasted list. Grounding itself reads every phrase. */
const MAX_HINTS = 40;

/** What the time phrases of a message mean, each once. `today` is `YYYY-MM-DD` in the user's zone. */
export function timeHints(message: string, today: string): TimeHint[] {
  const reading = readMessage(message, today);
  const hints = new Map<string, TimeHint>();
  for (const time of reading.times) {
    const phrase = phraseOf(reading, time);
    if (time.readings[0] && hints.size < MAX_HINTS) hints.set(phrase, { phrase, ...time.readings[0] });
  }
  return [...hints.values()];
}
