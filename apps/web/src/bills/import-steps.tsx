import type { ImportReport } from '#ledger/api';
import { CircleCheck, FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError, isInDoubt } from '../api/client';
import { useBook, useBooks } from '../books/books';
import { UndoButton } from '../entries/undo-button';
import { useReviewCount } from '../reviews/in-review';
import { goTo, type Params, type View } from '../shell/route';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { ErrorNote, Note, ProgressBar } from '../ui/states';
import { useWords } from '../words/locale';
import { ImportCounts } from './import-counts';
import { type Answers, type ImportJob, startJob, filePassword } from './import-job';
import { ImportPreview } from './import-preview';
import { PasswordForm } from './password-form';
import { Question, ReadingOptions } from './reading-options';
import { useReport } from './use-report';

const close = (): void => startJob(null);

export function ImportSteps({ job }: { job: ImportJob }): ReactNode {
  const t = useWords();
  const { file, answers, hasPassword, choices, confirmed } = job;
  const { book } = useBook();
  const hasSeveralBooks = (useBooks().data?.length ?? 0) > 1;
  const lacksPassword = useStore(filePassword) === undefined && Boolean(hasPassword);
  const { report, error, progress, isBehind, refetch } = useReport(job, !lacksPassword);
  // Another reading may number the rows otherwise, so the choices go.
  const answer = (changed: Answers): void => startJob({ file, hasPassword, answers: changed });
  const previewAgain = (): void => startJob({ file, hasPassword, answers, choices: confirmed && choices });
  const unlock = (password: string): void => {
    filePassword.set(password);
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
    if (lacksPassword) return <PasswordForm why={t.bills.passwordAgain} onSubmit={filePassword.set} />;
    if (report && !report.dryRun) return <Imported report={report} />;
    if (report) {
      return (
        <ImportPreview job={job} report={report} isBehind={isBehind}>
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
      const isUnknown = Boolean(confirmed) && isInDoubt(error);
      return (
        <>
          {isUnknown ? <Note tone="warning">{t.bills.mayHaveImported}</Note> : <ErrorNote error={error} />}
          <div className="actions">
            {/* Only the same key can tell what became of a call that got no answer. */}
            <Button onClick={() => (isInDoubt(error) ? refetch() : previewAgain())}>{t.retry}</Button>
            <Button onClick={close}>{t.bills.another}</Button>
          </div>
          {!isUnknown && options}
        </>
      );
    }
    const doing = confirmed ? t.bills.importing : t.bills.reading;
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
        {(!confirmed || error || lacksPassword) && (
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
  const { book } = useBook();
  const reviewCount = useReviewCount() ?? report.reviewCount;
  const hasReviews = reviewCount > 0 && book?.inUse;
  const leaveFor = (view: View, params?: Params): void => {
    close();
    goTo(view, params);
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
      {hasReviews && (
        <Button className="start" kind="primary" onClick={() => leaveFor('reviews')}>
          {t.openReviews(reviewCount)}
        </Button>
      )}
      <ImportCounts report={report} />
      <div className="actions end">
        <Button onClick={close}>{t.another}</Button>
        <Button kind={hasReviews ? 'plain' : 'primary'} onClick={() => leaveFor('ledger', { period: 'all' })}>
          {t.openLedger}
        </Button>
      </div>
    </>
  );
}
