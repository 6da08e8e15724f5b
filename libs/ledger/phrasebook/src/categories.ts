import { categoryNamed, findCategory as find } from '#ledger/categories';

export interface CategoryMatch {
  name: string;
  word: string;
  /** The word names the whole category, and not one thing in it. */
  whole: boolean;
}

export function findCategory(text: string, chinese: boolean): CategoryMatch | undefined {
  const found = find(text);
  if (!found) return undefined;
  const { category, word } = found;
  return { name: chinese ? category.chinese : category.english, word, whole: categoryNamed(word) !== undefined };
}
