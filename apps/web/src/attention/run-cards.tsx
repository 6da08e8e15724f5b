import { keepPreviousData, useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { MessageCircleQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import type { Run } from '../api/types';
import { RunApprovals } from '../approvals/run-approvals';
import { drafts, editDraft, slotOf } from '../chat/drafts';
import { goTo, hrefTo } from '../shell/route';
import { Button } from '../ui/button';
import { ErrorNote } from '../ui/states';
import { useFormat, useWordsOf } from '../words/locale';
import { ATTENTION } from './use-attention';
import { WORDS } from './words';

export function useRunsById(ids: string[]): UseQueryResult<Run[]> {
  return useQuery({
    queryKey: [...ATTENTION, ids],
    queryFn: () => Promise.all(ids.map((id) => bodyOf(api.GET('/v1/runs/{id}', { params: { path: { id } } })))),
    placeholderData: keepPreviousData,
  });
}

/** What was said or forwarded, and when. */
function Source({ run: { message, sentAt, conversationId } }: { run: Run }): ReactNode {
  const t = useWordsOf(WORDS);
  const format = useFormat();
  return (
    <div className="source">
      <p className="spread small muted">
        <time>{format.time(sentAt)}</time>
        {conversationId && <a href={hrefTo('chat', { id: conversationId })}>{t.conversation}</a>}
      </p>
      {message && <blockquote dir="auto">{message}</blockquote>}
    </div>
  );
}

export function AskingRun({ run }: { run: Run }): ReactNode {
  return (
    <article className="stack tight">
      <Source run={run} />
      <RunApprovals run={run} />
    </article>
  );
}

export function UnhandledRun({ run }: { run: Run }): ReactNode {
  const t = useWordsOf(WORDS);
  const dismiss = useMutation({
    mutationFn: () => bodyOf(api.DELETE('/v1/capture/{id}', { params: { path: { id: run.id } } })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ATTENTION }),
  });
  const takeUp = async (): Promise<void> => {
    await dismiss.mutateAsync();
    const slot = slotOf(undefined);
    editDraft(slot, { text: [run.message, drafts.get()[slot]?.text].join('\n').trim() });
    goTo('chat');
  };
  return (
    <article className="stack tight">
      <Source run={run} />
      <section className="card" aria-label={t.notAdded}>
        <header>
          <MessageCircleQuestionMark />
          <h2>{t.notAdded}</h2>
        </header>
        <p className="muted told">{run.reply}</p>
        {dismiss.error && <ErrorNote error={dismiss.error} />}
        <div className="actions">
          <Button disabled={dismiss.isPending} onClick={() => takeUp().catch(() => undefined)}>
            {t.toChat}
          </Button>
          <Button kind="quiet" busy={dismiss.isPending} onClick={() => dismiss.mutate()}>
            {t.dismiss}
          </Button>
        </div>
      </section>
    </article>
  );
}
