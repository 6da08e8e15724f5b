import { useQuery } from '@tanstack/react-query';
import { createContext, use, useEffect, useState } from 'react';
import { api, bodyOf } from '../api/client';
import { recalled, remember } from './remembered';

/** How soon the page follows a ledger that is retired or comes back. */
const POLL_MS = 30_000;
const RETRY_MS = 3000;
/** On a slow network, the page opens as it was last time. */
const FIRST_ANSWER_MS = 2000;

export const HasLedger = createContext(false);

/** Without the ledger's tools, the page is only a chat. */
export const useHasLedger = (): boolean => use(HasLedger);

/** Whether the user is offered the ledger's tools. Undefined until that is known. */
export function useLedgerOffer(): boolean | undefined {
  const { data, isFetchedAfterMount } = useQuery({
    queryKey: ['hasLedger'],
    async queryFn(): Promise<boolean> {
      const { tools } = await bodyOf(api.GET('/v1/tools'));
      return remember(
        'hasLedger',
        tools.some(({ toolset }) => toolset === 'ledger'),
      );
    },
    refetchInterval: ({ state }) => (state.status === 'error' ? RETRY_MS : POLL_MS),
    ...recalled<boolean>('hasLedger'),
  });
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), FIRST_ANSWER_MS);
    return () => clearTimeout(timer);
  }, []);
  if (isFetchedAfterMount) return data ?? false;
  return isLate ? data : undefined;
}
