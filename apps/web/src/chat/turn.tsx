import { useMutation } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, bodyOf } from '../api/client';
import { withRetries } from '../api/retry';
import { isUnderWay, type Run } from '../api/types';
import { RunApprovals } from '../approvals/run-approvals';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Note } from '../ui/states';
import { toastError } from '../ui/toasts';
import { useFormat, useWords } from '../words/locale';
import { beyondCards, withoutRows } from './beyond-cards';
import { CallCard } from './cards/call-card';
import { RunFiles } from './cards/file-cards';
import { editDraft } from './drafts';
import { mergeCalls } from './live-run';
import { Message, Working } from './message';
import { putRun } from './queries';
import { Reply } from './reply';
import { useLiveRun } from './use-live-run';

interface Props {
  run: Run;
  previous?: Run;
  isFollowed: boolean;
}

/** One message, and all that came of it. */
export function Turn({ run, previous, isFollowed }: Props): ReactNode {
  const { chat: t } = useWords();
  const format = useFormat();
  const { phrasebook } = useMe();
  const live = useLiveRun(run.id, isFollowed);
  const stop = useMutation({
    mutationFn: () => withRetries(() => bodyOf(api.POST('/v1/runs/{id}/cancel', { params: { path: { id: run.id } } }))),
    onSuccess: putRun,
    onError: toastError,
  });
  const underWay = isUnderWay(run);
  const isAsking = run.status === 'awaiting_approval';
  // While it asks, a call with no result is shown by the approvals, unless it has been approved out of turn.
  const calls = mergeCalls(run.toolCalls, live.calls).filter(({ result, waiting }) =>
    result ? !result.repeated && result.code !== 'doubted' : !isAsking || waiting,
  );
  const written = underWay ? live.reply : (run.reply ?? '');
  const reply = !isAsking && beyondCards(phrasebook ? withoutRows(written, calls) : written, calls, !underWay);
  const day = format.dayAt(run.createdAt);
  return (
    <article className="turn" aria-busy={underWay}>
      {(!previous || format.dayAt(previous.createdAt) !== day) && <p className="day-mark">{format.day(day, true)}</p>}
      <Message text={run.message ?? ''} files={run.files} />
      <RunFiles value={run.files}>
        {calls.map((call) => (
          <CallCard
            key={call.id}
            call={{ ...call, waiting: isAsking && call.waiting }}
            progress={live.progress[call.id]}
          />
        ))}
        <RunApprovals run={run} />
      </RunFiles>
      {reply && <Reply text={reply} isByModel={!phrasebook && !run.degraded && run.status !== 'cancelled'} />}
      <Trouble run={run} />
      {underWay && (
        <Working text={!live.isConnected ? t.reconnecting : isFollowed ? t.working : t.queued}>
          <Button small icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
            {t.stop}
          </Button>
        </Working>
      )}
    </article>
  );
}

function Trouble({ run }: { run: Run }): ReactNode {
  const { chat: t, errors } = useWords();
  const cause = run.error ?? run.degradedBy;
  if (!cause) return null;
  // Sending it again would repeat whatever it did.
  const didNothing = run.error && run.toolCalls.length === 0;
  const again = (): void => editDraft(run.conversationId!, { text: run.message!, files: run.files ?? [] });
  return (
    <Note tone={run.error ? 'error' : 'warning'}>
      <p>{errors.byCode[cause.code] ?? t.modelFailed}</p>
      <p className="small" lang="en">
        {cause.message}
      </p>
      {didNothing && (
        <Button small onClick={again}>
          {t.writeAgain}
        </Button>
      )}
    </Note>
  );
}
