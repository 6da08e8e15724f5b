import { type InfiniteData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import type { Conversation, Run } from '../api/types';
import { refreshLedger } from '../entries/queries';

const RUNS_A_PAGE = 30;
/** An approval can expire, or be answered from another device. */
const APPROVAL_POLL_MS = 15_000;

interface RunPage {
  runs: Run[];
  nextCursor: string | null;
}

const paged = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: ({ nextCursor }: { nextCursor: string | null }) => nextCursor,
};

export function useConversations(): UseInfiniteQueryResult<Conversation[]> {
  return useInfiniteQuery({
    queryKey: ['conversations'],
    queryFn: ({ pageParam: cursor }) => bodyOf(api.GET('/v1/conversations', { params: { query: { cursor } } })),
    ...paged,
    select: ({ pages }) => pages.flatMap((page) => page.conversations),
  });
}

export const refreshConversations = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['conversations'] });

/** In the order of the chat. Each further page holds earlier runs. */
export function useRuns(id: string | undefined): UseInfiniteQueryResult<Run[]> {
  return useInfiniteQuery({
    queryKey: ['runs', id],
    enabled: id !== undefined,
    queryFn: ({ pageParam: cursor }): Promise<RunPage> =>
      bodyOf(
        api.GET('/v1/conversations/{id}/runs', {
          params: { path: { id: id! }, query: { cursor, limit: RUNS_A_PAGE } },
        }),
      ),
    ...paged,
    select: ({ pages }) => pages.toReversed().flatMap((page) => page.runs),
    refetchInterval: ({ state }) => isAsking(state.data?.pages[0]?.runs) && APPROVAL_POLL_MS,
  });
}

const isAsking = (runs: Run[] = []): boolean => runs.some(({ status }) => status === 'awaiting_approval');

/** Shows a run as the gateway has just given it, and then catches up with whatever else it has changed. */
export function putRun(run: Run): void {
  const queryKey = ['runs', run.conversationId];
  queryClient.setQueryData<InfiniteData<RunPage>>(queryKey, (data) => {
    const { pages, pageParams } = data ?? { pages: [{ runs: [], nextCursor: null }], pageParams: [undefined] };
    const isKnown = pages.some(({ runs }) => runs.some(({ id }) => id === run.id));
    const withRun = (runs: Run[], index: number): Run[] =>
      !isKnown && index === 0 ? [...runs, run] : runs.map((known) => (known.id === run.id ? run : known));
    return { pageParams, pages: pages.map((page, index) => ({ ...page, runs: withRun(page.runs, index) })) };
  });
  void queryClient.invalidateQueries({ queryKey });
  if (run.toolCalls.some(({ result }) => result?.changeId)) void refreshLedger();
}
