import { useMutation } from '@tanstack/react-query';
import { FilePen, ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Approval, Run } from '../api/types';
import { InBook, namedBook } from '../books/books';
import { EntryOf } from '../chat/cards/entry-of';
import { PreviewButton } from '../chat/cards/file-cards';
import { putRun } from '../chat/queries';
import { useHasLedger } from '../session/has-ledger';
import { useKeyWrites } from '../session/me';
import { Button } from '../ui/button';
import { ErrorNote } from '../ui/states';
import { TapGuard } from '../ui/tap-guard';
import { useWords } from '../words/locale';
import { answer, withdraw } from './answer';
import { detailsOf } from './details';
import { DraftDialog } from './draft-dialog';

/** What a run asks consent for, in the tool's own words. A call in doubt is a draft, and an entry's can be edited. */
export function RunApprovals({ run: { id, pendingApprovals } }: { run: Run }): ReactNode {
  const { approvals: t, edit } = useWords();
  const keyWrites = useKeyWrites();
  const hasLedger = useHasLedger();
  // The form outlasts the request, which may expire or be answered elsewhere.
  const [edited, setEdited] = useState<Approval>();
  const decide = useMutation({
    async mutationFn({ approve, calls }: { approve: boolean; calls: Approval[] }) {
      let run!: Run;
      for (const { toolCallId } of calls) run = await answer(id, toolCallId, approve);
      return run;
    },
    onSuccess: putRun,
  });
  const isSingle = pendingApprovals.length === 1;
  const areDrafts = pendingApprovals.every(({ doubt }) => doubt);
  const buttons = (calls: Approval[], [yes, no]: string[], between?: ReactNode): ReactNode => {
    const small = !isSingle && calls.length === 1;
    return (
      keyWrites && (
        <div className="actions">
          <Button
            kind="primary"
            small={small}
            busy={decide.isPending}
            onClick={() => decide.mutate({ approve: true, calls })}
          >
            {yes}
          </Button>
          {between}
          <Button small={small} disabled={decide.isPending} onClick={() => decide.mutate({ approve: false, calls })}>
            {no}
          </Button>
        </div>
      )
    );
  };
  const request = (call: Approval): ReactNode => {
    const { toolCallId, name, args, description, doubt, approver } = call;
    const isEntry = hasLedger && doubt && name === 'create_item';
    const book = hasLedger ? detailsOf(call).book?.id : undefined;
    const other = book && (
      <InBook value={book}>
        {isEntry && (
          <Button small={!isSingle} disabled={decide.isPending} onClick={() => setEdited(call)}>
            {edit}
          </Button>
        )}
        {name === 'import_bill' && (
          <PreviewButton args={args} small={!isSingle} before={() => withdraw(id, toolCallId)} />
        )}
      </InBook>
    );
    return (
      <div key={toolCallId} className="asked">
        <InBook value={(isEntry && book) || namedBook(args)}>{isEntry && <EntryOf call={call} />}</InBook>
        <p className={isEntry ? 'muted small' : undefined}>
          {doubt ? description.replace(doubt.reason, '').trim() : description}
        </p>
        {doubt && <p className="caution">{doubt.reason}</p>}
        {approver ? (
          <p className="spread wraps">
            <span className="muted small">{t.waitsFor(approver)}</span>
            {keyWrites && (
              <Button small busy={decide.isPending} onClick={() => decide.mutate({ approve: false, calls: [call] })}>
                {t.withdraw}
              </Button>
            )}
          </p>
        ) : (
          buttons([call], doubt ? t.draftAnswers : t.answers, other)
        )}
      </div>
    );
  };
  const own = pendingApprovals.filter(({ approver }) => !approver);
  const title = own.length === 0 ? t.sent : areDrafts ? t.draft : t.needed;
  return (
    <>
      {pendingApprovals.length > 0 && (
        <section className="card approval" aria-label={title}>
          <header>
            {areDrafts ? <FilePen /> : <ShieldQuestionMark />}
            {title}
          </header>
          <TapGuard layout={pendingApprovals.map(({ toolCallId }) => toolCallId).join()}>
            {pendingApprovals.map(request)}
            {decide.error && <ErrorNote error={decide.error} />}
            {own.length > 1 && buttons(own, areDrafts ? t.allDraftAnswers : t.allAnswers)}
          </TapGuard>
        </section>
      )}
      {edited && <DraftDialog runId={id} draft={edited} onDone={() => setEdited(undefined)} />}
    </>
  );
}
