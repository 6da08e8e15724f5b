import {
  keepPreviousData,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useRef } from 'react';
import { type ArgsOf, callTool, type ResultOf, type ToolName } from '../api/call-tool';
import { isInDoubt, newIdempotencyKey } from '../api/client';
import type { Change } from '../api/ledger-tools';
import { queryClient } from '../api/query-client';
import { toast, toastError } from '../ui/toasts';

const CHANGES_KNOWN = 200;

export const refreshLedger = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['ledger'] });

/** A read tool's result, renewed after every write. The last one stays up while other arguments load. */
export function useRead<Name extends ToolName>(name: Name, args: ArgsOf<Name>): UseQueryResult<ResultOf<Name>> {
  return useQuery({
    queryKey: ['ledger', name, args],
    // Taking the signal lets a write cancel a read that began before it.
    queryFn: ({ signal }) => callTool(name, args, { signal }),
    placeholderData: keepPreviousData,
  });
}

export const useCategories = (): string[] =>
  useRead('list_categories', {}).data?.categories.map(({ name }) => name) ?? [];

/** The latest changes, newest first. */
export const useChanges = (): UseQueryResult<{ changes: Change[] }> =>
  useRead('list_changes', { pageSize: CHANGES_KNOWN });

type WriteTool = { [Name in ToolName]: ResultOf<Name> extends { changeId: string } ? Name : never }[ToolName];

/** A write from a form. It says what it did, and offers to undo it. */
export function useWrite<Name extends WriteTool>(
  name: Name,
  onDone?: () => void,
): UseMutationResult<ResultOf<Name>, Error, ArgsOf<Name>> {
  // The same arguments keep their key until they are answered, so neither a double tap nor a retry writes twice.
  const keys = useRef(new Map<string, string>());
  return useMutation({
    mutationFn(args: ArgsOf<Name>) {
      const request = JSON.stringify(args);
      if (!keys.current.has(request)) keys.current.set(request, newIdempotencyKey());
      return callTool(name, args, { key: keys.current.get(request) });
    },
    onError: (error) => isInDoubt(error) || keys.current.clear(),
    async onSuccess({ message, changeId }) {
      await refreshLedger();
      keys.current.clear();
      toast(message, name === 'undo' ? undefined : () => void undo(changeId));
      onDone?.();
    },
  });
}

async function undo(changeId: string): Promise<void> {
  await callTool('undo', { changeId }).then(({ message }) => toast(message), toastError);
  await refreshLedger();
}
