import { useMutation, useQuery } from '@tanstack/react-query';
import { ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import type { OpenApproval } from '../api/types';
import { useKeyWrites, useMe } from '../session/me';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { ErrorNote } from '../ui/states';
import { TapGuard } from '../ui/tap-guard';
import { toast } from '../ui/toasts';
import { useFormat, useWords } from '../words/locale';
import { answerAsApprover } from './answer';

const POLL_MS = 10_000;
const queryKey = ['approvals'];

/** Says, in every view, what other users' calls wait for this one's role. */
export function ApproverNotice(): ReactNode {
  const { approvals: t, outbox } = useWords();
  const me = useMe();
  const keyWrites = useKeyWrites();
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useQuery({
    queryKey,
    queryFn: () => bodyOf(api.GET('/v1/approvals')),
    enabled: keyWrites && Boolean(me.roles?.length),
    refetchInterval: POLL_MS,
  });
  const waiting = data?.approvals.filter(({ userId }) => userId !== me.id) ?? [];
  if (isOpen && waiting.length === 0) setOpen(false);
  if (waiting.length === 0) return null;
  const hasMore = Boolean(data?.nextCursor);
  return (
    <Notice
      icon={ShieldQuestionMark}
      tone="info"
      text={t.waiting(waiting.length, hasMore)}
      action={outbox.show}
      onAction={() => setOpen(true)}
    >
      {isOpen && (
        <Dialog title={t.needed} onClose={() => setOpen(false)}>
          <TapGuard layout={waiting.map(({ toolCallId }) => toolCallId).join()}>
            <ul className="stack">
              {waiting.map((approval) => (
                <Request key={`${approval.runId} ${approval.toolCallId}`} approval={approval} />
              ))}
              {hasMore && <li className="muted small">{t.more}</li>}
            </ul>
          </TapGuard>
          {error && <ErrorNote error={error} />}
        </Dialog>
      )}
    </Notice>
  );
}

function Request({ approval }: { approval: OpenApproval }): ReactNode {
  const { approvals: t, cards } = useWords();
  const format = useFormat();
  const { runId, toolCallId, name, args, description, userName, userId, expiresAt } = approval;
  const decide = useMutation({
    mutationFn: (approve: boolean) => answerAsApprover(runId, toolCallId, approve),
    onSuccess(state) {
      // Another approver may have answered first, so this tells the call's state and not the click.
      toast(t.states[state]);
      return queryClient.invalidateQueries({ queryKey });
    },
  });
  const [yes, no] = t.answers;
  return (
    <li className="asked">
      <p className="muted small">{t.askedBy(userName ?? userId, format.time(expiresAt))}</p>
      <p>{description}</p>
      <details>
        <summary>{cards.details}</summary>
        <pre tabIndex={0}>{`${name} ${JSON.stringify(args, null, 2)}`}</pre>
      </details>
      {decide.error && <ErrorNote error={decide.error} />}
      <div className="actions">
        <Button kind="primary" small busy={decide.isPending} onClick={() => decide.mutate(true)}>
          {yes}
        </Button>
        <Button small disabled={decide.isPending} onClick={() => decide.mutate(false)}>
          {no}
        </Button>
      </div>
    </li>
  );
}
