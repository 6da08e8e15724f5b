import { findCategory, incomeCategoryOf, spendingCategoryOf } from '#ledger/categories';
import { OTHER, TRANSFERS } from '../core/book/categories.js';
import type { Claim } from './claim.js';

const MAX_COMPARED_LENGTH = 80;

/** What a merchant of one category also sells. Such a difference is no clash. */
const ALSO_SELLS: Record<string, string[]> = {
  food: ['household'],
  shopping: ['household', 'health', 'pets', 'gifts', 'education', 'entertainment'],
  household: ['shopping', 'housing'],
  health: ['household'],
  transport: ['travel'],
  travel: ['transport'],
  housing: ['utilities', 'household'],
  utilities: ['housing', 'phone'],
  phone: ['utilities'],
  salary: ['bonus'],
  bonus: ['salary'],
};

/** Each two Chinese characters in a row, and each word of four letters or more. */
function wordsIn({ evidence }: Claim): string[] {
  const text = evidence.text.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  return Array.from(text.matchAll(/(?=(\p{sc=Han}{2}))|\p{sc=Latin}{4,}/gu), ([word, pair]) => pair ?? word);
}

const wordsOf = (claim: Claim): string[] => (claim.words ??= wordsIn(claim));

export const shareWords = (a: Claim, b: Claim): boolean =>
  a.evidence.text === b.evidence.text || wordsOf(a).some((word) => wordsOf(b).includes(word));

/** The category that its source gave it, and the one that its words point to. */
function categoriesIn({ type, row, evidence: { text, category }, book }: Claim): string[] {
  if (type === 'transfer') return [];
  const byWords =
    type === 'income' ? incomeCategoryOf(text) : row ? spendingCategoryOf(text) : findCategory(text)?.category.key;
  const keys = [category, byWords].flatMap((key) => (key ? book.categories.current(key) : []));
  return keys.filter((key) => key !== OTHER && key !== TRANSFERS);
}

const categoriesOf = (claim: Claim): string[] => (claim.categories ??= categoriesIn(claim));

/** `theirs` are rows, which tell the kind of merchant. */
export function compareCategories(ours: Claim, theirs: Claim[]): 'agree' | 'clash' | undefined {
  const own = categoriesOf(ours);
  const other = own.length > 0 ? theirs.flatMap(categoriesOf) : [];
  if (other.length === 0) return undefined;
  if (own.some((key) => other.includes(key))) return 'agree';
  // A category of the user's own may well lie within a default one.
  const areDefault = [...own, ...other].every((key) => ours.book.categories.isDefault(key));
  return areDefault && !other.some((key) => own.some((one) => ALSO_SELLS[key]?.includes(one))) ? 'clash' : undefined;
}

/** Whether a row shows a merchant's purchase or refund, or earnings: something that is no transfer. */
export function isWithOutsider(claim: Claim): boolean {
  const { type, row, out } = claim;
  if (type === 'transfer') return false;
  if (type === 'refund') return !row?.doubt;
  return Boolean(row?.isPurchase) || out?.kind === 'card' || categoriesOf(claim).length > 0;
}
