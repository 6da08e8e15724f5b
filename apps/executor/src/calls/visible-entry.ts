import type { ItemIdArgs } from '#ledger/api';
import { Describe } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Entries } from '../core/entry/entries.js';
import type { StoredEntry } from '../core/entry/entry.js';
import { BookArgument, IsId, objectIdOf } from './fields.js';
import { noSuchEntry } from './item-view.js';

export class ItemId extends BookArgument implements ItemIdArgs {
  @Describe("The entry's id, from an earlier result or list_items.")
  @IsId()
  id!: string;
}

/** The entry with an id that a caller gave, or a refusal. */
export async function visibleEntry(id: string, book: Book, entries: Entries): Promise<StoredEntry> {
  const entryId = objectIdOf(id);
  const entry = entryId && (await entries.find(book, entryId));
  if (!entry || entry.deleted) throw noSuchEntry(book.locale);
  return entry;
}
