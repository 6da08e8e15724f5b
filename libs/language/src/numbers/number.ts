import { chineseNumber } from './chinese.js';
import { englishNumber } from './english.js';

/** The value of figures (`1,280.50`, `15th`), English words or a Chinese numeral. */
export function numberOf(text: string): number {
  if (/^[\d,.]+(?:st|nd|rd|th)?$/.test(text)) return parseFloat(text.replaceAll(',', ''));
  return /^[a-z]/.test(text) ? englishNumber(text) : chineseNumber(text);
}

/** Removes the binary noise of a product or a sum: 1.1 × 3 is 3.3. */
export const exact = (value: number): number => Number(value.toPrecision(14));
