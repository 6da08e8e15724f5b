import { findCategory, incomeCategoryOf } from '#ledger/categories';
import type { ItemFields } from '#ledger/api';
import type { Call } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { OTHER } from '../core/book/categories.js';

/** Small models choose categories badly, so a model may leave it out. The result names the one that was taken. */
export function categoryFor(fields: ItemFields, { categories }: Book, { caller }: Call): string | undefined {
  const { category, type, toAccount, title = '' } = fields;
  if (category || caller !== 'model' || type === 'transfer' || toAccount) return category;
  const byWords = type === 'income' ? incomeCategoryOf(title) : findCategory(title)?.category.key;
  const key = [categories.named(title), byWords].find((one) => one && categories.exists(categories.current(one)));
  return categories.nameOf(key ?? OTHER);
}
