import type { Change, Item } from '#ledger/api';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { callTool } from '../api/call-tool';
import { useBookId, useBooks } from '../books/books';

/** A page of the ledger's. */
const MAX_AT_ONCE = 200;

type Load<T> = (book: string | undefined, id: string) => Promise<T | null>;

/** Gathers what many cards ask for in one moment into one read for each book. */
function batched<T>(read: (book: string | undefined, ids: string[]) => Promise<Map<string, T>>): Load<T> {
  const gathering = new Map<string | undefined, { ids: string[]; found: Promise<Map<string, T>> }>();
  return async (book, id) => {
    let batch = gathering.get(book);
    if (!batch || batch.ids.length === MAX_AT_ONCE) {
      const ids: string[] = [];
      const found = new Promise((resolve) => setTimeout(resolve)).then(() => {
        gathering.delete(book);
        return read(book, ids);
      });
      gathering.set(book, (batch = { ids, found }));
    }
    batch.ids.push(id);
    return (await batch.found).get(id) ?? null;
  };
}

const loadItem = batched(async (book, ids) => {
  const { items } = await callTool('list_items', { book, ids, pageSize: MAX_AT_ONCE });
  return new Map(items.map((item) => [item.id, item]));
});

const loadChange = batched(async (book, changeIds) => {
  const { changes } = await callTool('list_changes', { book, changeIds, pageSize: MAX_AT_ONCE });
  return new Map(changes.map((change) => [change.changeId, change]));
});

function usePresent<T>(kind: string, load: Load<T>, id: string | undefined): UseQueryResult<T | null> {
  const book = useBookId();
  const { isFetched } = useBooks();
  return useQuery({
    queryKey: ['ledger', book, kind, id],
    queryFn: () => load(book, id!),
    enabled: isFetched && id !== undefined,
    // One that nothing shows is not renewed, and would flash its old state on the next card.
    gcTime: 0,
  });
}

/** The entry as it stands now, or null once it is gone. */
export const usePresentItem = (id: string): UseQueryResult<Item | null> => usePresent('item', loadItem, id);

/**
 * What has become of one change to an entry. Both come at once, and from after that change: read apart, or shared with
 * an earlier card, they would for a moment say that the entry had been changed or deleted since.
 */
export const usePresentOutcome = (
  changeId: string,
  itemId: string,
): UseQueryResult<{ item: Item | null; isUndone: boolean } | null> =>
  usePresent(
    `outcome of ${changeId}`,
    async (book, id) => {
      const [item, change] = await Promise.all([loadItem(book, id), loadChange(book, changeId)]);
      return { item, isUndone: change?.undone ?? false };
    },
    itemId,
  );

export const usePresentChange = (changeId?: string): UseQueryResult<Change | null> =>
  usePresent('change', loadChange, changeId);
