import { type InfiniteData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import type { Conversation, Run } from '../api/types';
import { ATTENTION } from '../attention/use-attention';
import { refreshLedger } from '../books/books';

const RUNS_A_PAGE = 30;
const POLL_MS = 5000;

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
    refetchInterval: ({ state }) => (state.data?.pages[0]?.runs.some(mayChange) ?? false) && POLL_MS,
  });
}

/** The requests for approval that a conversation is showing now. */
export function approvalsShownIn(id: string | undefined): string[] {
  const pages = queryClient.getQueryData<InfiniteData<RunPage>>(['runs', id])?.pages ?? [];
  return pages.flatMap(({ runs }) => runs.flatMap((run) => run.pendingApprovals.map(({ toolCallId }) => toolCallId)));
}

/** An approval can expire or be answered elsewhere, and an unknown outcome can become known. */
const mayChange = ({ status, toolCalls }: Run): boolean =>
  status === 'awaiting_approval' || toolCalls.some(({ result }) => result?.code === 'outcome_unknown');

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
  void queryClient.invalidateQueries({ queryKey: ATTENTION });
  if (run.toolCalls.some(({ result }) => result?.changeId)) void refreshLedger();
}
