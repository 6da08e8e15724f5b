import { type ReactNode, useState } from 'react';
import type { ImportReport, OnMatch } from '../api/ledger-tools';
import { Amount, ItemLine } from '../entries/item-line';
import { Button } from '../ui/button';
import { useFormat, useWords } from '../words/locale';
import { ImportCounts } from './import-counts';

interface Props {
  report: ImportReport;
  onConfirm(onMatch: OnMatch): void;
  children: ReactNode;
}

/** The dry run: what would come in, what would not and why, and what may be there already. */
export function ImportPreview({ report, onConfirm, children }: Props): ReactNode {
  const { bills: t } = useWords();
  const format = useFormat();
  const [onMatch, setOnMatch] = useState<OnMatch>('keep');
  const { imported, sample = [], skipped, skippedCount, possibleDuplicates, possibleDuplicateCount: alike } = report;
  const isMerging = onMatch === 'merge';
  return (
    <>
      <p className="muted">{t.nothingChangedYet}</p>
      <ImportCounts report={report} />
      {children}
      {alike > 0 && (
        <>
          <Rows title={t.counts.possibleDuplicateCount} listed={possibleDuplicates.length} of={alike}>
            {possibleDuplicates.map((pair, index) => (
              <li key={index} className="bill-row">
                <span className="muted small">{t.row(pair.row)}</span>
                <div>
                  <p>
                    {pair.title} <span className="muted small figure">{format.day(pair.date)}</span>
                  </p>
                  <p className="muted small">{t.resembles(pair.item.title, format.day(pair.item.date))}</p>
                </div>
                <Amount item={pair} />
              </li>
            ))}
          </Rows>
          <div className="pair" role="radiogroup" aria-label={t.counts.possibleDuplicateCount}>
            {(['keep', 'merge'] as const).map((choice) => (
              <label key={choice} className="option">
                <input type="radio" name="onMatch" checked={onMatch === choice} onChange={() => setOnMatch(choice)} />
                <strong>{t.onMatch[choice][0]}</strong>
                <span className="muted small">{t.onMatch[choice][1]}</span>
              </label>
            ))}
          </div>
        </>
      )}
      {skippedCount > 0 && (
        <Rows title={t.counts.skippedCount} listed={skipped.length} of={skippedCount}>
          {skipped.map(({ row, reason }) => (
            <li key={row} className="bill-row">
              <span className="muted small">{t.row(row)}</span>
              <span>{reason}</span>
            </li>
          ))}
        </Rows>
      )}
      {sample.length > 0 && (
        <Rows title={t.sample} listed={sample.length} of={sample.length}>
          {sample.map((row) => (
            <li key={row.row}>
              <ItemLine item={row} />
            </li>
          ))}
        </Rows>
      )}
      {/* Where there is a choice to make, the button comes after it. Otherwise it stays in reach. */}
      <div className={alike > 0 ? 'actions end' : 'actions end in-reach'}>
        <Button kind="primary" disabled={imported === 0 && !isMerging} onClick={() => onConfirm(onMatch)}>
          {isMerging ? t.confirmMerge : imported > 0 ? t.confirm(imported) : t.nothingNew}
        </Button>
      </div>
    </>
  );
}

function Rows({
  title,
  listed,
  of,
  children,
}: {
  title: string;
  listed: number;
  of: number;
  children: ReactNode;
}): ReactNode {
  const { bills: t } = useWords();
  return (
    <details open>
      <summary>{title}</summary>
      <ul className="bill-rows" tabIndex={0} aria-label={title}>
        {children}
        {listed < of && <li className="muted small">{t.andMore(of - listed)}</li>}
      </ul>
    </details>
  );
}
