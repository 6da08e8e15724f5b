import { DEFAULT_CATEGORIES } from '#ledger/categories';
import type { OwnNames as PostedNames } from '#contracts';
import { type Call, Names, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import type { Book } from '../core/book/book.js';

export const USUAL_CATEGORIES = new Set(DEFAULT_CATEGORIES.flatMap(({ chinese, english }) => [chinese, english]));

@Tools()
export class OwnNames {
  constructor(private readonly access: BookAccess) {}

  /** The accounts and custom categories of the book that the user's next message will go to. */
  @Names()
  async names(call: Call): Promise<PostedNames> {
    const next: Call = {
      ...call,
      caller: 'model',
      receivedAt: new Date(Math.max(Date.now(), Date.parse(call.receivedAt))).toISOString(),
    };
    return this.access.open({}, next, (book) => {
      const accounts = book.accounts.forAnyMember
        .filter(({ archived }) => !archived)
        .map(({ name, kind, currency, aliases, last4 }) => ({
          name,
          kind,
          ...(currency !== call.currency && { currency }),
          ...(aliases.length > 0 && { aliases }),
          ...(last4 && { last4 }),
        }));
      const categories = book.categories.keys
        .map((key) => book.categories.nameOf(key))
        .filter((name) => !USUAL_CATEGORIES.has(name));
      return {
        names: { ...(accounts.length > 0 && { accounts }), ...(categories.length > 0 && { categories }) },
        sharedAs: groupOf(book, call),
      };
    });
  }
}

/**
 * Members share their names only if they have the same currency, because names leave that one out. The group changes
 * when a member leaves, so that they are told no later names.
 */
function groupOf({ id, members }: Book, { currency }: Call): string {
  const gone = members.people.map(({ key }) => key).filter((key) => !members.roles.get(key));
  return [id.toHexString(), currency, ...gone].join(' ');
}
