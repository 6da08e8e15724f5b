import type { Item } from '#ledger/api';
import { useQuery } from '@tanstack/react-query';
import { callTool } from '../api/call-tool';
import { useAreBooksRead, useBookId } from '../books/books';
import { recalled, remember } from '../session/remembered';

const LOOKED_AT = 100;
const KEPT = 8;

/** An entry to make again. */
export type Recent = Pick<Item, 'type' | 'title' | 'category' | 'amount' | 'currency' | 'account'>;

/** The keypad shows one amount and one category, and a schedule's entries make themselves. */
const isPlain = ({ type, splits, accountAmount, scheduleId }: Item): boolean =>
  (type === 'expense' || type === 'income') && !splits && !accountAmount && !scheduleId;

/** The most frequent first, each as it last was. `items` are newest first. */
function recentsOf(items: Item[]): Recent[] {
  const alike = new Map<string, Item[]>();
  for (const item of items.filter(isPlain)) {
    const key = JSON.stringify([item.type, item.title, item.category]);
    alike.set(key, [...(alike.get(key) ?? []), item]);
  }
  return [...alike.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, KEPT)
    .map(([last]) => {
      const { type, title, category, amount, currency, account } = last!;
      return { type, title, category, amount, currency, account };
    });
}

export function useRecents(): Recent[] {
  const book = useBookId();
  const memory = `recents.${book}`;
  const { data = [] } = useQuery({
    queryKey: ['ledger', book, 'recents'],
    queryFn: async ({ signal }) =>
      remember(memory, recentsOf((await callTool('list_items', { book, pageSize: LOOKED_AT }, { signal })).items)),
    enabled: useAreBooksRead(),
    ...recalled<Recent[]>(memory),
  });
  return data;
}
