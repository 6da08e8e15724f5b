import type { Account } from '#ledger/api';
import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Run } from '../api/types';
import { useRead } from '../entries/queries';
import { useKeyWrites, useMe } from '../session/me';
import { type Share, useShares } from '../share/shares';
import { dateOf } from '../words/calendar';
import { useFormat } from '../words/locale';

export const ATTENTION = ['attention'];

const POLL_MS = 15_000;
const DUE_WITHIN_MS = 7 * 86_400_000;
const query = { limit: 200 };

export interface Attention {
  shares: Share[];
  /** The user's runs that ask them something, oldest first. */
  askingRunIds: string[];
  /** Captured text from which nothing was added. */
  unhandled: Run[];
  reviews: number;
  due: Account[];
  unexplained: Account[];
  count: number;
  /** Until all has been read, an empty list does not mean that there is nothing. */
  isKnown: boolean;
  error: unknown;
}

/** All that waits for the user. Reviews and accounts are those of the book that is showing. */
export function useAttention(): Attention {
  const me = useMe();
  const today = dateOf(useFormat().today()).getTime();
  const keyWrites = useKeyWrites();
  const shares = useShares();
  const runs = useQuery({
    queryKey: ATTENTION,
    queryFn: () =>
      Promise.all([
        bodyOf(api.GET('/v1/approvals', { params: { query } })),
        bodyOf(api.GET('/v1/capture', { params: { query } })),
      ]),
    refetchInterval: POLL_MS,
  });
  const reviewPage = useRead('list_reviews', { pageSize: 1 });
  const accountList = useRead('list_accounts', {});

  const [open, captured] = (keyWrites && runs.data) || [];
  const accounts = accountList.data?.accounts ?? [];
  const lists = {
    shares: shares ?? [],
    askingRunIds: [...new Set(open?.approvals.flatMap(({ runId, userId }) => (userId === me.id ? runId : [])))],
    unhandled: captured?.runs ?? [],
    due: accounts.filter(
      ({ due }) => due?.dueDate && due.amount > 0 && dateOf(due.dueDate).getTime() - today <= DUE_WITHIN_MS,
    ),
    unexplained: accounts.filter(({ unexplained, archived }) => unexplained !== 0 && !archived),
  };
  const reviews = reviewPage.data?.total ?? 0;
  const reads = [runs, reviewPage, accountList];
  return {
    ...lists,
    reviews,
    // However many reviews there are, they are one thing to do.
    count: Object.values(lists).flat().length + Math.min(reviews, 1),
    isKnown: reads.every(({ data }) => data),
    error: reads.find(({ error }) => error)?.error,
  };
}
