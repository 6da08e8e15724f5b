import { DEFAULT_CATEGORIES } from '#ledger/categories';
import type { OwnNames as PostedNames } from '#contracts';
import { type Call, Names, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import type { Book } from '../core/book/book.js';

export const USUAL_CATEGORIES = new Set(DEFAULT_CATEGORIES.flatMap(({ chinese, english }) => [chinese, english]));

@Tools()
export class OwnNames {
  constructor(private readonly access: BookAccess) {}

  /** Those of the book that the user's next message will mean. */
  @Names()
  async names(call: Call): Promise<PostedNames> {
    const next: Call = {
      ...call,
      caller: 'model',
      now: new Date(Math.max(Date.now(), Date.parse(call.now))).toISOString(),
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
 * Names leave out the user's own currency, so only members who have the same one agree. The group changes when someone
 * goes, so that they learn no more of the book.
 */
function groupOf({ id, members }: Book, { currency }: Call): string {
  const gone = members.people.map(({ key }) => key).filter((key) => !members.roles.get(key));
  return [id.toHexString(), currency, ...gone].join(' ');
}
