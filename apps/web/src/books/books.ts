import type { Book } from '#ledger/api';
import { type Query, type QueryKey, queryOptions, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { callTool } from '../api/call-tool';
import { queryClient } from '../api/query-client';
import { useHasLedger } from '../session/has-ledger';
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
export const useFollowing = (): unknown =>
  useQuery({ ...booksQuery, enabled: useHasLedger(), refetchInterval: FOLLOW_MS }).status;

const NO_BOOKS = (): Book[] => [];

/** Without the ledger there are none, whatever was remembered. */
export function useBooks(): UseQueryResult<Book[]> {
  const enabled = useHasLedger();
  const select = enabled ? undefined : NO_BOOKS;
  return useQuery({ ...booksQuery, enabled, select, refetchOnMount: false, retryOnMount: false });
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
