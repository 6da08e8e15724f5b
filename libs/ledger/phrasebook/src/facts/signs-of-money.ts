// A word and a number may be a reading or a mark as well as a price: 电表读数3562, "thermostat 68".
import { anyOf, exact, fold } from '#language';
import { CURRENCY_TALK } from '#ledger/words';
import type { Book } from '../book.js';
import { findCategory } from '../categories.js';
import { words, type Phrase } from '../grammar/phrase.js';
import { MAY_BE_PAID, PAID, VERB } from '../grammar/vocabulary.js';
import { EARNINGS } from './direction.js';
import type { Fact } from './fact.js';

const OF_PAYING = words`${PAID}|${EARNINGS}|[买给换修订租]|了一?[个次]|共|[费钱票卡券款金店]¤|\b(?:${MAY_BE_PAID}|bill|total)\b`;
/** A count or a model, as goods have: "3 notebooks", 256G的U盘. */
const OF_GOODS = /\d/;
/** A bare number above this is likelier to be a code than a price. */
const MAX_NOTED = 50_000;

/** Words that may follow a thing's name without making it part of another word: a place, a companion, a length of time. */
const AFTER_THING = words`^(?:'?e?s)?(?: ?(?:$|[，,、(的和去到充续费钱]|[一两半]个?[年月]|来回)
  | ${anyOf('at for with from to in on and was were payment fare pass visit copay')}\b)`;

const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]|\u200d|\ufe0f/gu;

/** A compound's last word says what it is: 电影票 is a thing, and 电影评分 or "gym locker" is only about one. */
export const namesAThing = (phrase: Phrase): boolean =>
  endsInThing(fold(phrase.without(/¤/).without(CURRENCY_TALK).typed).replace(EMOJI, ''));

function endsInThing(text: string): boolean {
  const thing = findCategory(text, true)?.word;
  if (!thing) return false;
  const after = text.slice(text.lastIndexOf(thing) + thing.length);
  return AFTER_THING.test(after) || endsInThing(after);
}

/** Whether anything but the number itself says that a fact is about money. */
export function speaksOfMoney(fact: Fact, book: Book): boolean {
  const { type, amount, currency, title, phrase, account, sharing, settled } = fact;
  if (type !== 'expense' || currency || sharing || settled || phrase.has(OF_PAYING)) return true;
  if (amount > MAX_NOTED) return false;
  return (
    phrase.amounts[0]?.amount.role === 'amount' ||
    // Readings have tenths, and prices have cents.
    !Number.isInteger(exact(amount * 10)) ||
    // An account that only leads the title did not pay: 工行卡里至少留5000.
    (account !== undefined && !phrase.has(/^▣/)) ||
    namesAThing(phrase.without(/^▣/)) ||
    phrase.counts.length > 0 ||
    phrase.has(OF_GOODS) ||
    book.categories.some((name) => fold(title).includes(fold(name)))
  );
}

/** One word beside a known thing is mostly a shop or a brand. More may say anything about it: "eyeing a jacket". */
const MAX_UNKNOWN_WORDS = 1;
const WORDS = new Intl.Segmenter('zh', { granularity: 'word' });

/** Whether it is spending only on trust: nothing says that it was paid, and its title is more than a name. */
export function isTakenOnTrust({ type, amount, title, phrase, account, sharing, settled }: Fact): boolean {
  // 了 marks any verb as done, and a sum that is only talked about has no cents.
  const seemsPaid = account || sharing || settled || phrase.has(VERB) || phrase.has(/了/) || !Number.isInteger(amount);
  return type === 'expense' && !seemsPaid && unknownWordsIn(fold(title)) > MAX_UNKNOWN_WORDS;
}

function unknownWordsIn(text: string): number {
  const thing = findCategory(text, true)?.word;
  if (thing) return unknownWordsIn(text.replace(thing, ' '));
  // A number is no word, and nor is the plural's ending that a thing has left behind.
  return [...WORDS.segment(text)].filter(({ segment }) => /^(?!e?s$)\p{L}/u.test(segment)).length;
}
