import { DEFAULT_CATEGORIES, type DefaultCategory } from './default-categories.js';
import { LOOSE_ALIASES, LOOSE_WORDS, WORDS } from './words.js';

export interface Found {
  category: DefaultCategory;
  word: string;
}

const listed = (words = ''): string[] => words.match(/\S+/g)?.map((word) => word.replaceAll('_', ' ')) ?? [];
const namesOf = ({ chinese, english, aliases }: DefaultCategory): string[] => [
  chinese,
  english.toLowerCase(),
  ...aliases,
];
const firmWords = (category: DefaultCategory): string[] => [
  ...namesOf(category).filter((name) => !LOOSE_ALIASES.has(name)),
  ...listed(WORDS[category.key]),
];
const allWords = (category: DefaultCategory): string[] => [
  ...namesOf(category),
  ...listed(WORDS[category.key]),
  ...listed(LOOSE_WORDS[category.key]),
];

/**
 * A Latin word must be whole, so that "bar" is not found in "Barclays". A single character must end its Chinese word,
 * which is where a compound says what it is: 黄焖鸡 is food, and 鸡毛掸子 is not.
 */
function sourceOf(word: string): string {
  if (/^[ -~]+$/.test(word)) return `(?<![a-z])${word.replaceAll('.', '\\.')}(?=(?:e?s)?(?![a-z]))`;
  return word.length > 1 ? word : `${word}(?=[钱费]|\\P{Script=Han}|$)`;
}

/** The longest word wins, so "Uber Eats" is food and 猫粮 beats 猫. Of two as long, the first does. */
function finder(
  categories: readonly DefaultCategory[],
  wordsOf: (category: DefaultCategory) => string[],
): (text: string) => Found | undefined {
  const owners = new Map(categories.toReversed().flatMap((one) => wordsOf(one).map((word) => [word, one] as const)));
  const longestFirst = [...owners.keys()].sort((a, b) => b.length - a.length);
  const anyWord = new RegExp(longestFirst.map(sourceOf).join('|'), 'gu');
  return (text) => {
    const words: string[] = text.toLowerCase().match(anyWord) ?? [];
    const word = words.reduce((best, next) => (next.length > best.length ? next : best), '');
    const category = owners.get(word);
    return category && { category, word };
  };
}

const EARNED = ['salary', 'bonus', 'investments'];
const findSpending = finder(
  DEFAULT_CATEGORIES.filter(({ key }) => ![...EARNED, 'transfers', 'other'].includes(key)),
  firmWords,
);
const findIncome = finder(
  DEFAULT_CATEGORIES.filter(({ key }) => [...EARNED, 'gifts'].includes(key)),
  firmWords,
);

/** The key of the default category that a bill's row points to. */
export const spendingCategoryOf = (words: string): string | undefined => findSpending(words)?.category.key;
export const incomeCategoryOf = (words: string): string | undefined => findIncome(words)?.category.key;

/** The default category that a short, typed note points to. */
export const findCategory = finder(DEFAULT_CATEGORIES, allWords);

/** The default category that has this very name, in either language, or this alias. */
export const categoryNamed = (name: string): DefaultCategory | undefined =>
  DEFAULT_CATEGORIES.find((category) => namesOf(category).includes(name.toLowerCase()));
