import type { Book } from '#ledger/api';
import { type Query, type QueryKey, queryOptions, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use, useCallback, useEffect } from 'react';
import { callTool } from '../api/call-tool';
import { newIdempotencyKey } from '../api/client';
import { queryClient } from '../api/query-client';
import { useHasLedger } from '../session/has-ledger';
import { outbox, type Outgoing } from '../outbox/outbox';
import { useKeyWrites } from '../session/me';
import { recalled, remember } from '../session/remembered';
import { store, useStore } from '../state/store';

/** How soon a change from elsewhere shows: another tab, a schedule, another member. A hidden tab does not ask. */
const FOLLOW_MS = 3000;

const READS = { queryKey: ['ledger'] };

/** Each book's version when the reads were last renewed. */
const versionsShown = store<Record<string, string>>({});

const isGrowing = ({ state }: Query): boolean =>
  state.fetchStatus === 'fetching' && Boolean(state.fetchMeta?.fetchMore);

async function renewReads(): Promise<void> {
  // A list that is loading its next page is renewed after that, or the click on "Show more" would be lost.
  for (const { promise, queryKey } of queryClient.getQueryCache().findAll({ ...READS, predicate: isGrowing })) {
    const renew = (): Promise<void> => queryClient.invalidateQueries({ queryKey, exact: true });
    void promise?.then(renew, renew);
  }
  const others = { ...READS, predicate: (query: Query) => !isGrowing(query) };
  // A read that is under way may have begun before the change.
  await queryClient.cancelQueries(others);
  void queryClient.invalidateQueries(others);
}

/** Every read of a book follows this one: when a version changes, all are made again. */
const booksQuery = queryOptions({
  queryKey: ['books'],
  async queryFn({ signal }): Promise<Book[]> {
    const { books } = await callTool('list_books', {}, { signal });
    // A later reading has taken its place, and this answer would turn the versions back.
    signal.throwIfAborted();
    const versions = Object.fromEntries(books.map(({ id, version }) => [id, version]));
    if (JSON.stringify(versions) === JSON.stringify(versionsShown.get())) {
      void queryClient.refetchQueries(
        { ...READS, type: 'active', predicate: ({ state }) => state.status === 'error' },
        { cancelRefetch: false },
      );
    } else {
      versionsShown.set(versions);
      await renewReads();
    }
    return remember(
      'books',
      books.map(({ version, ...book }) => book),
    );
  },
  ...recalled<Book[]>('books'),
});

/** For one component, which lasts as long as the page. */
export function useFollowing(): void {
  useQuery({ ...booksQuery, enabled: useHasLedger(), refetchInterval: FOLLOW_MS });
  const book = useBookId();
  useEffect(() => void contextOf(book), [book]);
}

const switchIn = (all: Outgoing[]): unknown =>
  all
    .flatMap((one) =>
      one.kind === 'call' && one.name === 'edit_book' && one.args.action === 'use' && !one.refusal
        ? [one.args.book]
        : [],
    )
    .at(-1);

/**
 * Without the ledger there are none, whatever was remembered. A switch shows at once, also while it waits in the
 * outbox, so that what is typed next goes to the chosen book.
 */
export function useBooks(): UseQueryResult<Book[]> {
  const enabled = useHasLedger();
  const chosen = switchIn(useStore(outbox));
  const select = useCallback(
    (books: Book[]) => {
      if (!enabled) return [];
      return books.some(({ id }) => id === chosen)
        ? books.map((book) => ({ ...book, inUse: book.id === chosen }))
        : books;
    },
    [enabled, chosen],
  );
  return useQuery({ ...booksQuery, enabled, select, refetchOnMount: false, retryOnMount: false });
}

let shown = { book: '', view: '' };

/**
 * Tells the ledger which book a message was written in. `view` changes with the book that shows, so a message that
 * was typed just after "switch to my book" is known to follow that switch.
 */
export function contextOf(book: string | undefined): Record<string, string> | undefined {
  if (book && book !== shown.book) shown = { book, view: newIdempotencyKey() };
  return book ? shown : undefined;
}

/** Until then, a read would go to the user's own book, whichever is in use. */
export function useAreBooksRead(): boolean {
  const { isFetched, data } = useBooks();
  return isFetched || data !== undefined;
}

/** Keeps a read's last result up while other arguments load. Another book's would stand under the wrong name. */
export const lastOfBook =
  (book: string | undefined) =>
  <T>(last: T | undefined, query?: { queryKey: QueryKey }): T | undefined =>
    query?.queryKey[1] === book ? last : undefined;

/** Catches up at once, after a change that this tab has made. */
export async function refreshLedger(): Promise<void> {
  await queryClient.invalidateQueries({ queryKey: booksQuery.queryKey });
  await queryClient.invalidateQueries(READS, { cancelRefetch: false });
}

/** Sets the book for all within, such as a card's own. Undefined is the user's own book, and null the one in use. */
export const InBook = createContext<string | undefined | null>(null);

export function useBook(): { book?: Book; isShared: boolean; canWrite: boolean } {
  const id = use(InBook);
  const book = useBooks().data?.find((one) => (id === null ? one.inUse : id === undefined ? one.own : one.id === id));
  const keyWrites = useKeyWrites();
  return { book, isShared: (book?.members.length ?? 0) > 1, canWrite: book?.role !== 'viewer' && keyWrites };
}

export function useBookId(): string | undefined {
  const { book } = useBook();
  return use(InBook) ?? book?.id;
}

/** Differs after every change to the book. Undefined until the books have been read. */
export function useBookVersion(): string | undefined {
  const { book } = useBook();
  const versions = useStore(versionsShown);
  return book && versions[book.id];
}

/** The book that a model's call means. */
export const namedBook = (args: Record<string, unknown> | null): string | null =>
  typeof args?.book === 'string' ? args.book : null;
