import type { MessageContext } from '#contracts';
import { amountsIn, phraseOf, type Reading } from './read-message.js';

/** Keeps the prompt small for a pasted list. Grounding and checks still read every phrase. */
const MAX_HINTS = 40;

export type TimeHint = NonNullable<MessageContext['times']>[number];
export type AmountHint = NonNullable<MessageContext['amounts']>[number];

/** What the time phrases of a message mean, each once. */
export function timeHints(reading: Reading): TimeHint[] {
  const hints = new Map<string, TimeHint>();
  for (const time of reading.times) {
    const phrase = phraseOf(reading, time);
    if (time.readings[0] && hints.size < MAX_HINTS) hints.set(phrase, { phrase, ...time.readings[0] });
  }
  return [...hints.values()];
}

/** What a message's amounts mean, where a model could misread them: 一百二, or a number with a unit. */
export function amountHints(reading: Reading): AmountHint[] {
  const hints = new Map<string, AmountHint>();
  const unitField = reading.vocabulary?.unitField ?? 'unit';
  for (const amount of amountsIn(reading)) {
    const { value, unit } = amount;
    const phrase = phraseOf(reading, amount);
    const isPlain = !unit && Number(/^\D?([\d.]+)\D{0,2}$/.exec(phrase)?.[1]) === value;
    if (!isPlain && !Number.isNaN(value)) hints.set(phrase, { phrase, value, ...(unit && { [unitField]: unit }) });
  }
  return [...hints.values()].slice(0, MAX_HINTS);
}
