import { useEffect } from 'react';
import { queryClient } from '../api/query-client';
import { useBooks, useBookVersion } from '../books/books';
import { readOf, REMEMBERED } from './queries';

/** Reads what the entry form needs of each book before any form is opened, since that may first happen offline. */
export function useKeptForOffline(): void {
  const ids = useBooks()
    .data?.flatMap(({ id, role }) => (role === 'viewer' ? [] : id))
    .join(' ');
  const version = useBookVersion();
  useEffect(() => {
    if (!ids || !version) return;
    for (const book of ids.split(' '))
      for (const name of REMEMBERED) void queryClient.prefetchQuery(readOf(book, name, {}));
  }, [ids, version]);
}
