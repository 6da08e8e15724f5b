import { type BillRow, comparable } from '#ledger/bills';
import type { Book } from '../../core/book/book.js';
import { OTHER } from '../../core/book/categories.js';
import type { StoredEntry } from '../../core/entry/entry.js';
import { mainCategory, movementOf } from '../../core/entry/lines.js';
import { pairUp } from './pair-up.js';
import type { RowAccounts } from './row-accounts.js';
import { byKeywords } from './row-categories.js';
import { movesOf } from './row-lines.js';

/** How well a row and an entry of the same amount agree in all else. */
export const LIKENESS = { words: 2, category: 1, unknown: 0, clash: -1 };

const RANKS = Object.values(LIKENESS);
export const WITHIN_A_DAY = [0, -1, 1];

export function likenessOf(row: BillRow, entry: StoredEntry, { categories }: Book): number {
  if (shareAWord(row.title, entry.title)) return LIKENESS.words;
  const ours = (row.category && categories.find(row.category)) || byKeywords(row) || OTHER;
  const theirs = categories.current(mainCategory(entry.lines));
  if (ours === OTHER || theirs === OTHER) return LIKENESS.unknown;
  if (ours === theirs) return LIKENESS.category;
  // A category of the user's own may well lie within a default one.
  return categories.isDefault(ours) && categories.isDefault(theirs) ? LIKENESS.clash : LIKENESS.unknown;
}

/** Two Chinese characters in a row, or a word of four letters. */
function shareAWord(a: string, b: string): boolean {
  const other = comparable(b);
  const words = [...a.slice(0, 60).matchAll(/(?=(\p{sc=Han}{2}))|(\p{sc=Latin}{4,})/gu)];
  return comparable(a) === other || words.some(([, pair, word]) => other.includes(comparable(pair ?? word!)));
}

/**
 * Rows that are surely an entry from another bill: both move one account by the same amount within a day, and just one
 * of them comes from that account's own statement. So a card's row meets the row of the wallet that charged the card.
 */
export function twinsOf(
  rows: BillRow[],
  entries: StoredEntry[],
  book: Book,
  accounts: RowAccounts,
): Promise<Map<BillRow, StoredEntry>> {
  const keysOfEntry = ({ lines, origins = [], statedBy = [] }: StoredEntry): string[] =>
    lines.flatMap((line) => {
      if (!line.account || origins.length === 0) return [];
      const account = book.accounts.current(line.account);
      const isOwn = statedBy.some((key) => book.accounts.current(key) === account);
      return isOwn && origins.length > 1 ? [] : `${account} ${movementOf(line)} ${isOwn}`;
    });
  return pairUp(rows, entries, {
    keysOfRow: (row) =>
      movesOf(row, accounts).map(({ account, amountMinor, isOwn }) => `${account} ${amountMinor} ${!isOwn}`),
    keysOfEntry,
    days: WITHIN_A_DAY,
    ranks: RANKS,
    rank: (row, entry) => likenessOf(row, entry, book),
  });
}

/** Rows that may be an entry from elsewhere, which only the user can tell. */
export function possibleDuplicatesOf(
  rows: BillRow[],
  entries: StoredEntry[],
  book: Book,
  accounts: RowAccounts,
): Promise<Map<BillRow, StoredEntry>> {
  const keysOf = ({ type, amountMinor, currency }: BillRow | StoredEntry): string[] => [
    `${type} ${amountMinor} ${currency}`,
  ];
  // A typed entry may be on the default account by mistake. Two statements are not mistaken about theirs.
  const isElsewhere = (row: BillRow, { statedBy = [] }: StoredEntry): boolean => {
    const own = row.type !== 'transfer' && row.account?.isOwn && accounts.own(row);
    return (
      Boolean(own) && statedBy.length > 0 && !statedBy.some((key) => own && book.accounts.current(key) === own.key)
    );
  };
  return pairUp<BillRow, StoredEntry>(rows, entries, {
    keysOfRow: keysOf,
    keysOfEntry: keysOf,
    days: WITHIN_A_DAY,
    ranks: RANKS,
    rank: (row, entry) =>
      isElsewhere(row, entry) || isAnotherTransfer(row, entry, book, accounts) ? NaN : likenessOf(row, entry, book),
  });
}

/** Whether two transfers of one amount run between different accounts, or are the two sides that two statements show. */
function isAnotherTransfer(row: BillRow, entry: StoredEntry, book: Book, accounts: RowAccounts): boolean {
  if (row.type !== 'transfer') return false;
  const sides = [accounts.own(row)?.name, accounts.other(row)?.name];
  const ours = row.isIncoming ? sides.reverse() : sides;
  const theirs = entry.lines.map(({ account }) => account && book.accounts.of(account).name);
  const clashes = ours.some((name, at) => name && ((theirs[at] ?? name) !== name || theirs[1 - at] === name));
  const shareASide = ours.some((name, at) => name && name === theirs[at]);
  return clashes || (Boolean(entry.statedBy?.length) && ours.some(Boolean) && !shareASide);
}
