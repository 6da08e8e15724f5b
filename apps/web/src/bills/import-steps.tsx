import { useQuery } from '@tanstack/react-query';
import { CircleCheck, FileSpreadsheet } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { callTool } from '../api/call-tool';
import { ApiError, isInDoubt } from '../api/client';
import type { BillAnswers, ImportReport } from '../api/ledger-tools';
import type { Progress } from '../api/types';
import { refreshLedger } from '../entries/queries';
import { UndoButton } from '../entries/undo-button';
import { goTo } from '../shell/route';
import { Button } from '../ui/button';
import { ErrorNote, ProgressBar } from '../ui/states';
import { useWords } from '../words/locale';
import { ImportCounts } from './import-counts';
import { type ImportJob, importJob, startJob } from './import-job';
import { ImportPreview } from './import-preview';
import { Question, ReadingOptions } from './reading-options';

const close = (): void => importJob.set(null);

export function ImportSteps({ job }: { job: ImportJob }): ReactNode {
  const t = useWords();
  const { key, file, answers, onMatch } = job;
  const [progress, setProgress] = useState<Progress>();
  const {
    data: report,
    error,
    refetch,
  } = useQuery({
    queryKey: ['import', key],
    async queryFn() {
      const args = { fileId: file.id, ...answers, ...(onMatch ? { onMatch } : { dryRun: true }) };
      const result = await callTool('import_bill', args, { key, onProgress: setProgress });
      if (onMatch) void refreshLedger();
      return result;
    },
    staleTime: Infinity,
    refetchOnWindowFocus: false,
  });
  const answer = (changed: BillAnswers): void => startJob({ file, answers: changed });
  const doing = onMatch ? t.bills.importing : t.bills.reading;
  const isConfirming = onMatch && !error;
  return (
    <>
      <header>
        <FileSpreadsheet />
        <h2 className="clip">{file.name}</h2>
        {report && <span className="tag">{t.bills.sources[report.source]}</span>}
        {!isConfirming && (
          <Button className="push" kind="quiet" small onClick={close}>
            {t.cancel}
          </Button>
        )}
      </header>
      {report?.dryRun ? (
        <ImportPreview report={report} onConfirm={(chosen) => startJob({ file, answers, onMatch: chosen })}>
          <ReadingOptions answers={answers} onAnswer={answer} />
        </ImportPreview>
      ) : report ? (
        <Imported report={report} />
      ) : error instanceof ApiError && error.fields.argument ? (
        <Question refusal={error} answers={answers} onAnswer={answer} />
      ) : error ? (
        <>
          <ErrorNote error={error} />
          <div className="actions">
            {/* Only the same key can tell what became of a call that got no answer. */}
            <Button onClick={() => (isInDoubt(error) ? refetch() : answer(answers))}>{t.retry}</Button>
            <Button onClick={close}>{t.bills.another}</Button>
          </div>
        </>
      ) : (
        <div className="stack" role="status">
          <p>{doing}</p>
          <ProgressBar label={doing} progress={progress} />
        </div>
      )}
    </>
  );
}

function Imported({ report }: { report: ImportReport }): ReactNode {
  const { bills: t } = useWords();
  const openLedger = (): void => {
    close();
    goTo('ledger', { period: 'all' });
  };
  return (
    <>
      <div className="spread" role="status">
        <strong className="imported">
          <CircleCheck />
          {t.imported}
        </strong>
        {report.changeId && <UndoButton changeId={report.changeId} />}
      </div>
      <ImportCounts report={report} />
      <div className="actions end">
        <Button onClick={close}>{t.another}</Button>
        <Button kind="primary" onClick={openLedger}>
          {t.openLedger}
        </Button>
      </div>
    </>
  );
}
