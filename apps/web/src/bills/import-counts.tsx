import type { ReactNode } from 'react';
import type { ImportReport } from '../api/ledger-tools';
import { TotalsLine } from '../entries/totals-line';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';

const COUNTS = ['imported', 'duplicates', 'skippedCount', 'possibleDuplicateCount'] as const;

export function ImportCounts({ report }: { report: ImportReport }): ReactNode {
  const { bills: t } = useWords();
  const format = useFormat();
  return (
    <>
      <dl className="counts">
        {COUNTS.map((count) => (count === 'possibleDuplicateCount' && report.merged > 0 ? 'merged' : count)).map(
          (count) => (
            <div key={count}>
              <dt>{t.counts[count]}</dt>
              <dd>{format.number(report[count])}</dd>
            </div>
          ),
        )}
      </dl>
      {report.totals.map((total) => (
        <TotalsLine key={total.currency} total={total} />
      ))}
      {report.warnings.map((warning) => (
        <Note key={warning} tone="warning">
          {warning}
        </Note>
      ))}
    </>
  );
}
