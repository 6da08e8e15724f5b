import { amountsIn, phraseOf, type Reading } from '../read-message.js';

/** Keeps the prompt small for a pasted list. */
const MAX_HINTS = 40;

export interface AmountHint {
  phrase: string;
  value: number;
  currency?: string;
}

/** What a message's amounts mean, where a model could misread them: 一百二, 2.5w, "20 quid". */
export function amountHints(reading: Reading): AmountHint[] {
  const hints = new Map<string, AmountHint>();
  for (const amount of amountsIn(reading)) {
    const { value, currency } = amount;
    const phrase = phraseOf(reading, amount);
    const isPlain = !currency && Number(/^\D?([\d.]+)\D{0,2}$/.exec(phrase)?.[1]) === value;
    if (!isPlain && !Number.isNaN(value)) hints.set(phrase, { phrase, value, ...(currency && { currency }) });
  }
  return [...hints.values()].slice(0, MAX_HINTS);
}
