import type { ImportReport } from '#ledger/api';
import { CircleCheck, FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError, isInDoubt } from '../api/client';
import { useBook, useBooks } from '../books/books';
import { UndoButton } from '../entries/undo-button';
import { goTo } from '../shell/route';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { ErrorNote, Note, ProgressBar } from '../ui/states';
import { useWords } from '../words/locale';
import { ImportCounts } from './import-counts';
import { type Answers, type ImportJob, startJob, zipPassword } from './import-job';
import { ImportPreview } from './import-preview';
import { PasswordForm } from './password-form';
import { Question, ReadingOptions } from './reading-options';
import { useReport } from './use-report';

const close = (): void => startJob(null);

export function ImportSteps({ job }: { job: ImportJob }): ReactNode {
  const t = useWords();
  const { file, answers, hasPassword, choices, onMatch } = job;
  const { book } = useBook();
  const hasSeveralBooks = (useBooks().data?.length ?? 0) > 1;
  const lacksPassword = useStore(zipPassword) === undefined && Boolean(hasPassword);
  const { report, error, progress, isBehind, refetch } = useReport(job, !lacksPassword);
  const answer = (changed: Answers): void => startJob({ file, hasPassword, choices, answers: changed });
  const unlock = (password: string): void => {
    zipPassword.set(password);
    startJob({ file, answers, hasPassword: true });
  };
  const options = (
    <ReadingOptions
      answers={{ ...report?.remembered, ...answers }}
      isRemembered={Boolean(report?.remembered)}
      onAnswer={answer}
    />
  );

  function step(): ReactNode {
    if (lacksPassword) return <PasswordForm why={t.bills.passwordAgain} onSubmit={zipPassword.set} />;
    if (report && !report.dryRun) return <Imported report={report} />;
    if (report) {
      return (
        <ImportPreview job={job} report={report} isBehind={isBehind} onAnswer={answer}>
          {options}
        </ImportPreview>
      );
    }
    if (error instanceof ApiError && error.fields.argument) {
      return error.fields.argument === 'password' ? (
        <PasswordForm why={error.message} onSubmit={unlock} />
      ) : (
        <Question refusal={error} answers={answers} onAnswer={answer} />
      );
    }
    if (error) {
      const isUnknown = Boolean(onMatch) && isInDoubt(error);
      return (
        <>
          {isUnknown ? <Note tone="warning">{t.bills.mayHaveImported}</Note> : <ErrorNote error={error} />}
          <div className="actions">
            {/* Only the same key can tell what became of a call that got no answer. */}
            <Button onClick={() => (isInDoubt(error) ? refetch() : answer(answers))}>{t.retry}</Button>
            <Button onClick={close}>{t.bills.another}</Button>
          </div>
          {!isUnknown && options}
        </>
      );
    }
    const doing = onMatch ? t.bills.importing : t.bills.reading;
    return (
      <div className="stack" role="status">
        <p>{doing}</p>
        <ProgressBar label={doing} progress={progress} />
      </div>
    );
  }
  return (
    <>
      <header>
        <FileSpreadsheet />
        <h2 className="clip">{file.name}</h2>
        {(!onMatch || error || lacksPassword) && (
          <Button className="push" kind="quiet" small onClick={close}>
            {t.cancel}
          </Button>
        )}
      </header>
      {report && (
        <p className="actions">
          <span className="tag">{report.layout ?? t.bills.sources[report.source]}</span>
          {hasSeveralBooks && book && <span className="tag">{t.books.into(book.name)}</span>}
        </p>
      )}
      {step()}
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
