import type { Account, ArgsOf, ResultOf, ToolName } from '#ledger/api';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { callTool } from '../api/call-tool';
import { lastOfBook, useAreBooksRead, useBookId } from '../books/books';
import { recalled, remember } from '../session/remembered';

/** What the entry form needs offline. */
const REMEMBERED: ToolName[] = ['list_categories', 'list_accounts'];

/** A read of the book, renewed whenever the book changes. */
export function useRead<Name extends ToolName>(name: Name, args: ArgsOf<Name>): UseQueryResult<ResultOf<Name>> {
  const book = useBookId();
  const memory = REMEMBERED.includes(name) && Object.keys(args).length === 0 && `${name}.${book}`;
  return useQuery({
    queryKey: ['ledger', book, name, args],
    async queryFn({ signal }) {
      const result = await callTool(name, { book, ...args }, { signal });
      return memory ? remember(memory, result) : result;
    },
    enabled: useAreBooksRead(),
    placeholderData: lastOfBook(book),
    ...(memory && recalled<ResultOf<Name>>(memory)),
  });
}

export const useCategories = (): string[] =>
  useRead('list_categories', {}).data?.categories.map(({ name }) => name) ?? [];

export const useAccounts = (): Account[] => useRead('list_accounts', {}).data?.accounts ?? [];
