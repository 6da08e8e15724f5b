import type { ImportReport } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { callTool } from '../api/call-tool';
import { refreshLedger, useBookId, useBookVersion } from '../books/books';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/field';
import { Note } from '../ui/states';
import { toast, toastError } from '../ui/toasts';
import { useWords } from '../words/locale';
import { BillAccounts } from './bill-accounts';
import { BillRows } from './bill-rows';
import type { Choices } from './choices';
import { ImportCounts } from './import-counts';
import { type Answers, choose, type ImportJob, importJob, startJob } from './import-job';
import { DoubtfulRows, NewRows, Pairs } from './preview-lists';
import { SortOthers } from './sort-others';

interface Props {
  job: ImportJob;
  report: ImportReport;
  /** The book or a choice has changed, and a new report is on its way. */
  isBehind: boolean;
  children: ReactNode;
}

/** The dry run: what would come in, what would not and why, and what the user may decide. */
export function ImportPreview({ job, report, isBehind, children }: Props): ReactNode {
  const { bills: t } = useWords();
  const { imported, hasChanges, reviewCount, unproven } = report;
  const [isVouchedFor, setVouchedFor] = useState(false);
  const [book, version] = [useBookId(), useBookVersion()];
  const confirm = useMutation({
    // The page learns of other people's changes only every few seconds, and one of them could change the outcome.
    async mutationFn() {
      const { books } = await callTool('list_books', {});
      if (importJob.get() !== job) return;
      if (books.find(({ id }) => id === book)?.version === version)
        return startJob({ ...job, confirmed: unproven ? { acceptUnproven: true } : {} });
      toast(t.bookChanged);
      await refreshLedger();
    },
    onError: toastError,
  });
  const lists = { report, isBehind, choices: job.choices ?? {}, onChange: (chosen: Choices) => choose(job, chosen) };
  const chooseAccounts = (answers: Answers): void => startJob({ ...job, answers });
  return (
    <>
      <p className="muted">{t.nothingChangedYet}</p>
      {unproven && (
        <Note tone="warning">
          <p>{unproven}</p>
          <p>{t.compareRows}</p>
        </Note>
      )}
      <div className="stack" aria-busy={isBehind}>
        <ImportCounts report={report} />
      </div>
      <BillAccounts report={report} answers={job.answers} onAnswer={chooseAccounts} />
      {children}
      <Pairs {...lists} />
      <DoubtfulRows {...lists} />
      <BillRows title={t.counts.skippedCount} of={report.skippedCount}>
        {report.skipped.map(({ row, reason }) => (
          <li key={row} className="bill-row">
            <span className="muted small">{t.row(row)}</span>
            <span>{reason}</span>
          </li>
        ))}
      </BillRows>
      <NewRows {...lists} />
      <SortOthers report={report} />
      {unproven && <Checkbox label={t.vouch} checked={isVouchedFor} onChange={setVouchedFor} />}
      {/* An unproven bill's button comes after its rows. Any other stays in reach, since nothing needs an answer. */}
      <div className={unproven ? 'actions end' : 'actions end in-reach'}>
        {reviewCount > 0 && <span className="muted small">{t.forLater(reviewCount)}</span>}
        <Button
          kind="primary"
          busy={isBehind || confirm.isPending}
          disabled={!(hasChanges || isBehind) || (Boolean(unproven) && !isVouchedFor)}
          onClick={() => confirm.mutate()}
        >
          {imported > 0 ? t.confirm(imported) : hasChanges ? t.confirmChanges : t.nothingNew}
        </Button>
      </div>
    </>
  );
}
