import { categoryNamed, findCategory, incomeCategoryOf } from '#ledger/categories';
import { fold } from '#language';
import type { Book } from '../book.js';
import type { Fact } from '../facts/fact.js';
import type { Item } from '../step.js';

export interface Filing {
  book: Book;
  chinese: boolean;
  /** Recent spending, newest first, among which a refund's purchase may be. */
  purchases: Item[];
  beforeModel?: boolean;
}

const REFUNDING =
  /退[款货回费了给还]?|到账|收到|差价|[的了我]|\b(?:refund(?:ed)?|returned|money|back|got|me|for|from|the|my|an?|on|of)\b/g;

/** The pairs of characters and the words by which two titles are seen to name one thing. */
const keysOf = (title: string): string[] =>
  [
    ...fold(title)
      .replace(REFUNDING, ' ')
      .matchAll(/(?=([一-鿿]{2}))|(?<![一-鿿])([一-鿿])(?![一-鿿])|([a-z]{3,}?)s?\b/g),
  ].map(([, pair, single, word]) => (pair ?? single ?? word)!);

/** The purchase that shares most words with a refund, or else the one of the same amount. */
function purchaseOf({ title, amount }: Pick<Fact, 'title' | 'amount'>, purchases: Item[]): Item | undefined {
  const keys = keysOf(title);
  const likeness = (item: Item): number =>
    2 * keys.filter((key) => fold(item.title).includes(key)).length +
    Number(item.amount === amount && !findCategory(title));
  return purchases.filter((item) => likeness(item) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** A category of the user's own that the title names comes before the default ones. */
export function categoryOf(
  entry: Pick<Fact, 'type' | 'title' | 'amount'>,
  { book, chinese, purchases }: Filing,
): string {
  const { type, title } = entry;
  const named = (key: string): string => categoryNamed(key)![chinese ? 'chinese' : 'english'];
  if (type === 'transfer') return named('transfers');
  const bought = type === 'refund' ? purchaseOf(entry, purchases)?.category : undefined;
  const own = book.categories.find((name) => name.length > 1 && fold(title).includes(fold(name)));
  const usual = type === 'income' ? incomeCategoryOf(title) : findCategory(title)?.category.english;
  return bought ?? own ?? named(usual ?? 'other');
}
