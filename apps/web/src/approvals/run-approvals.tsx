import { useMutation } from '@tanstack/react-query';
import { FilePen, ShieldQuestionMark } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Approval, Run } from '../api/types';
import { InBook, namedBook, useBooks } from '../books/books';
import { EntryOf } from '../chat/cards/entry-of';
import { PreviewButton } from '../chat/cards/file-cards';
import { putRun } from '../chat/queries';
import { ItemDialog } from '../entries/item-dialog';
import { useHasLedger } from '../session/has-ledger';
import { useKeyWrites } from '../session/me';
import { Button } from '../ui/button';
import { ErrorNote } from '../ui/states';
import { useWords } from '../words/locale';
import { answer, replacedDrafts, withdraw } from './answer';
import { bookOf } from './book-of';

/** What a run asks consent for, in the tool's own words. A call in doubt is a draft, and an entry's can be edited. */
export function RunApprovals({ run: { id, pendingApprovals } }: { run: Run }): ReactNode {
  const { approvals: t, edit } = useWords();
  const keyWrites = useKeyWrites();
  const hasLedger = useHasLedger();
  const books = useBooks().data ?? [];
  // The form outlasts the request, which its saving declines.
  const [edited, setEdited] = useState<Approval & { book: string }>();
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
    const book = (books.find((one) => one.id === args.book) ?? bookOf(description, books))?.id;
    // Where its book cannot be told, an edit or an import might land in another.
    const other = book && (
      <InBook value={book}>
        {isEntry && (
          <Button small={!isSingle} disabled={decide.isPending} onClick={() => setEdited({ ...call, book })}>
            {edit}
          </Button>
        )}
        {name === 'import_bill' && (
          <PreviewButton args={args} small={!isSingle} before={() => withdraw(id, toolCallId).then(putRun)} />
        )}
      </InBook>
    );
    return (
      <div key={toolCallId} className="asked">
        <InBook value={(isEntry && book) || namedBook(args)}>{isEntry && <EntryOf name={name} args={args} />}</InBook>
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
          {pendingApprovals.map(request)}
          {decide.error && <ErrorNote error={decide.error} />}
          {own.length > 1 && buttons(own, areDrafts ? t.allDraftAnswers : t.allAnswers)}
        </section>
      )}
      {edited && (
        <InBook value={edited.book}>
          <ItemDialog
            draft={edited.args}
            beforeSave={() => withdraw(id, edited.toolCallId).then(putRun)}
            onSaved={() => replacedDrafts.set([...replacedDrafts.get(), edited.toolCallId])}
            onDone={() => setEdited(undefined)}
          />
        </InBook>
      )}
    </>
  );
}
