import type { Account, ArgsOf, ResultOf, ToolName } from '#ledger/api';
import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { callTool } from '../api/call-tool';
import { lastOfBook, useAreBooksRead, useBookId } from '../books/books';
import { recalled, remember } from '../session/remembered';

/** What the entry form needs offline. */
export const REMEMBERED: ToolName[] = ['list_categories', 'list_accounts'];

export function readOf<Name extends ToolName>(
  book: string | undefined,
  name: Name,
  args: ArgsOf<Name>,
): UseQueryOptions<ResultOf<Name>> {
  const memory = REMEMBERED.includes(name) && Object.keys(args).length === 0 && `${name}.${book}`;
  return {
    queryKey: ['ledger', book, name, args],
    async queryFn({ signal }) {
      const result = await callTool(name, { book, ...args }, { signal });
      return memory ? remember(memory, result) : result;
    },
    ...(memory && recalled<ResultOf<Name>>(memory)),
  };
}

/** A read of the book, renewed whenever the book changes. */
export function useRead<Name extends ToolName>(name: Name, args: ArgsOf<Name>): UseQueryResult<ResultOf<Name>> {
  const book = useBookId();
  return useQuery({ ...readOf(book, name, args), enabled: useAreBooksRead(), placeholderData: lastOfBook(book) });
}

export const useCategories = (): string[] =>
  useRead('list_categories', {}).data?.categories.map(({ name }) => name) ?? [];

export const useAccounts = (): Account[] => useRead('list_accounts', {}).data?.accounts ?? [];
