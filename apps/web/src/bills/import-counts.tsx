import type { BalanceCheck, ImportReport } from '#ledger/api';
import type { ReactNode } from 'react';
import { TotalsLine } from '../entries/totals-line';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';

/** Each row of the bill counts once. */
export function ImportCounts({ report }: { report: ImportReport }): ReactNode {
  const { bills: t } = useWords();
  const format = useFormat();
  const { imported, duplicates, merged, skippedCount, placed, checks } = report;
  // A report that an earlier release stored has none. One that fails is among the warnings.
  const agreeing = (report.bookChecks ?? []).filter(({ agrees }) => agrees);
  const counts = { imported, merged, duplicates: duplicates - merged, skippedCount };
  return (
    <>
      <dl className="counts">
        {(Object.keys(counts) as (keyof typeof counts)[]).map((name) => (
          <div key={name}>
            <dt>{t.counts[name]}</dt>
            <dd>{format.number(counts[name])}</dd>
          </div>
        ))}
      </dl>
      {report.totals.map((total) => (
        <TotalsLine key={total.currency} total={total} />
      ))}
      {placed > 0 && <Note>{t.placed(placed)}</Note>}
      {report.warnings.map((warning) => (
        <Note key={warning} tone="warning">
          {warning}
        </Note>
      ))}
      {checks.map((check, index) => (
        <Check key={index} check={check} />
      ))}
      {agreeing.map(({ account, startDate, endDate }) => (
        <Note key={account}>
          <p>
            <strong>{account} · </strong>
            {t.bookAgrees(format.day(startDate!), format.day(endDate!))}
          </p>
        </Note>
      ))}
    </>
  );
}

/** A check that failed is among the report's warnings, in the ledger's own words. */
function Check({ check }: { check: BalanceCheck }): ReactNode {
  const { against, account, currency, agrees, nothingCompared, closing } = check;
  const { bills: t } = useWords();
  const format = useFormat();
  const facts = [
    nothingCompared ? t.nothingCompared : agrees && t.agrees[against],
    closing && t.closing(format.money(closing.amount, currency), format.day(closing.date)),
  ].filter(Boolean);
  return (
    facts.length > 0 && (
      <Note>
        <p>
          {account && <strong>{account} · </strong>}
          {facts.join(' ')}
        </p>
      </Note>
    )
  );
}
