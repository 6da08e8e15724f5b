import './bills.css';
import type { ReactNode } from 'react';
import { ChangeList } from '../entries/change-list';
import { useRead } from '../entries/queries';
import { useStore } from '../state/store';
import { useWords } from '../words/locale';
import { DropZone } from './drop-zone';
import { ExportForm } from './export-form';
import { importJob } from './import-job';
import { ImportSteps } from './import-steps';

const IMPORTS_LISTED = 20;

export function BillsView(): ReactNode {
  const { bills: t } = useWords();
  const job = useStore(importJob);
  const imports = useRead('list_changes', { kind: 'import', pageSize: IMPORTS_LISTED }).data?.changes ?? [];
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1>{t.title}</h1>
      </header>
      <section className="card" aria-label={t.importTitle}>
        {job ? <ImportSteps key={job.key} job={job} /> : <DropZone />}
      </section>
      {imports.length > 0 && (
        <section className="card" aria-label={t.pastImports}>
          <header>
            <h2>{t.pastImports}</h2>
          </header>
          <ChangeList changes={imports} />
        </section>
      )}
      <ExportForm />
    </div>
  );
}
