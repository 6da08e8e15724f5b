import { notifyManager, type Query } from '@tanstack/react-query';
import { Clock, CloudOff } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { isOffline } from '../api/client';
import { queryClient } from '../api/query-client';
import { holdUp, sendAll } from '../outbox/courier';
import { WORDS } from '../outbox/words';
import { useStore } from '../state/store';
import { Notice } from '../ui/notice';
import { useWords, useWordsOf } from '../words/locale';
import { refreshLedger } from './books';

const cache = queryClient.getQueryCache();

/** What it last gave is still on the screen. */
const isStale = ({ queryKey: [kind], state }: Query): boolean =>
  (kind === 'ledger' || kind === 'books') && state.status === 'error' && state.data !== undefined;

const subscribe = (listener: () => void): (() => void) => cache.subscribe(notifyManager.batchCalls(listener));

function whyStale(): 'offline' | 'failed' | undefined {
  const stale = cache.findAll({ type: 'active', predicate: isStale });
  if (stale.length === 0) return undefined;
  return stale.every(({ state }) => isOffline(state.error)) ? 'offline' : 'failed';
}

/** Says so whenever a figure on the screen could not be renewed. */
export function StaleNotice(): ReactNode {
  const t = useWords();
  const retry = (): unknown => Promise.all([refreshLedger(), sendAll()]);
  const { asLastLoaded } = useWordsOf(WORDS);
  const why = useSyncExternalStore(subscribe, whyStale);
  // The outbox's own line then says that there is no connection.
  const isSaid = isOffline(useStore(holdUp));
  if (why === 'failed')
    return <Notice icon={CloudOff} tone="warning" text={t.errors.stale} action={t.refresh} onAction={retry} />;
  return (
    why && !isSaid && <Notice icon={Clock} tone="waiting" text={asLastLoaded} action={t.refresh} onAction={retry} />
  );
}
