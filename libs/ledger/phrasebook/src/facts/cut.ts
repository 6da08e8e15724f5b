import type { Reading } from '#language';
import type { Book } from '../book.js';
import { phrasesOf, words, type Phrase } from '../grammar/phrase.js';
import { FILLER, PAID } from '../grammar/vocabulary.js';

const OPENS_A_SENTENCE = words`^(?:i|we|he|she|they|it|got|gave|sent|split|${PAID})\b|\bowes?\b`;

/** A message's clauses as phrases. An "and" that only joins things or people, as in "fish and chips 9", breaks none. */
export function clausesOf(reading: Reading, book: Book): Phrase[] {
  const clauses: Phrase[] = [];
  for (const { phrase: whole, opener } of phrasesOf(reading, book)) {
    const [phrase, last] = [whole.without(FILLER), clauses.at(-1)];
    if (
      last &&
      (opener === 'and' || (opener === '、' && !last.has(/¤/))) &&
      !(last.has(/¤/) && phrase.has(/¤/)) &&
      (!phrase.has(OPENS_A_SENTENCE) || phrase.has(/^i split/))
    )
      clauses.splice(-1, 1, last.plus(phrase, opener));
    else if (phrase.text) clauses.push(phrase);
  }
  return clauses;
}

/** What follows an amount and still belongs to it: the price of one, or the account that paid. */
const TRAILING =
  /^(?:[一每/][个杯瓶份张件盒斤晚]| each\b| ?(?:(?:on|with|via) )?▣(?![里上还现余有¤]| ¤)(?:付的|支付)?)?/;

/** Cuts a phrase with several amounts into one for each. */
export function cutAtAmounts(phrase: Phrase): Phrase[] {
  const [first, second] = [...phrase.text.matchAll(/¤/g)].map(({ index }) => index);
  if (first === undefined || second === undefined) return [phrase];
  // "12 on lunch 5 on coffee" names each thing after its amount, and "午饭25 打车18" before it.
  const namedAfter = /^(?:i |spent |paid |花了)*$/.test(phrase.text.slice(0, first));
  const between = phrase.text.slice(first + 1, second);
  const end = namedAfter ? second : first + 1 + (phrase.has(/^▣/) ? 0 : TRAILING.exec(between)![0].length);
  return [phrase.slice(0, end), ...cutAtAmounts(phrase.slice(end).without(/^[和跟]/))];
}
