import type { ImportReport } from '#ledger/api';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { callTool } from '../api/call-tool';
import { useBookVersion } from '../books/books';
import { ItemLine } from '../entries/item-line';
import { Button } from '../ui/button';
import { Failure } from '../ui/states';
import { useWords } from '../words/locale';
import { BillAccounts } from './bill-accounts';
import { BillRows } from './bill-rows';
import { type Choices, decisionsOf } from './choices';
import { DoubtfulRows, Pairs } from './decisions';
import { ImportCounts } from './import-counts';
import { type Answers, argsOf, type ImportJob, importJob, startJob } from './import-job';

interface Props {
  job: ImportJob;
  report: ImportReport;
  /** The book has changed, and a new report is on its way. */
  isBehind: boolean;
  onAnswer(answers: Answers): void;
  children: ReactNode;
}

/** The dry run: what would come in, what would not and why, and what is left to decide. */
export function ImportPreview({ job, report, isBehind, onAnswer, children }: Props): ReactNode {
  const { bills: t } = useWords();
  const { choices = {} } = job;
  const chosen = decisionsOf(choices, report);
  const version = useBookVersion();
  // The figures are the ledger's own for these decisions, so they are the ones that the import will give.
  const isDecided = chosen.onMatch === 'merge' || Boolean(chosen.mergeRows ?? chosen.rowTypes);
  const decided = useQuery({
    queryKey: ['import', job.key, version, chosen],
    queryFn: ({ signal }) => callTool('import_bill', { ...argsOf(job), ...chosen }, { signal }),
    enabled: isDecided && !isBehind,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const isCounting = isBehind || (isDecided && (decided.isPending || decided.isPlaceholderData));
  const outcome = (isDecided && decided.data) || report;
  const { imported, merged, placed, sample = [] } = outcome;
  const writes = imported + merged + placed > 0;
  const change = (changes: Choices): void => importJob.set({ ...job, choices: { ...choices, ...changes } });
  const hasChoices = report.possibleDuplicateCount + report.doubtfulCount > 0;
  return (
    <>
      <p className="muted">{t.nothingChangedYet}</p>
      <div className="stack" aria-busy={isCounting}>
        {decided.error ? (
          <Failure error={decided.error} onRetry={decided.refetch} />
        ) : (
          <ImportCounts report={outcome} />
        )}
      </div>
      <BillAccounts report={outcome} answers={job.answers} onAnswer={onAnswer} />
      {children}
      <Pairs report={report} choices={choices} onChange={change} />
      <DoubtfulRows report={report} choices={choices} onChange={change} />
      <BillRows title={t.counts.skippedCount} of={report.skippedCount}>
        {report.skipped.map(({ row, reason }) => (
          <li key={row} className="bill-row">
            <span className="muted small">{t.row(row)}</span>
            <span>{reason}</span>
          </li>
        ))}
      </BillRows>
      <BillRows title={t.sample} of={imported}>
        {sample.map((row, index) => (
          <li key={index}>
            <ItemLine item={row} />
          </li>
        ))}
      </BillRows>
      {/* Where there is a choice to make, the button comes after it. Otherwise it stays in reach. */}
      <div className={hasChoices ? 'actions end' : 'actions end in-reach'}>
        <Button
          kind="primary"
          busy={isCounting}
          disabled={decided.isError || !(writes || isCounting)}
          onClick={() => startJob({ ...job, ...chosen })}
        >
          {imported > 0 ? t.confirm(imported) : writes ? t.confirmChanges : t.nothingNew}
        </Button>
      </div>
    </>
  );
}
