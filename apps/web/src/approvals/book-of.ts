import type { Book } from '#ledger/api';

/**
 * The book that a ledger's request is for, which is the one that was in use when its message was sent. The ledger names
 * it at the start of its description, unless the user had only their own. Undefined where that name fits no one book.
 */
export function bookOf<B extends Pick<Book, 'name' | 'own'>>(description: string, books: B[]): B | undefined {
  if (!/^[[【]/.test(description)) return books.find(({ own }) => own);
  const named = books.filter(({ name }) =>
    [`[${name}] `, `【${name}】`].some((start) => description.startsWith(start)),
  );
  return named.length === 1 ? named[0] : undefined;
}
