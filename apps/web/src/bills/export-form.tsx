import type { ExportFormat } from '#ledger/api';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button';
import { Field, Segments } from '../ui/field';
import { useWords } from '../words/locale';
import { useExport } from './use-export';

export function ExportForm(): ReactNode {
  const { bills: t } = useWords();
  const [format, setFormat] = useState<ExportFormat>('xlsx');
  const [startDate, setStartDate] = useState('');
  const [endDate, setEndDate] = useState('');
  const download = useExport();
  return (
    <form
      className="card"
      aria-label={t.exportTitle}
      onSubmit={(event) => {
        event.preventDefault();
        download.mutate({ format, startDate: startDate || undefined, endDate: endDate || undefined });
      }}
    >
      <header>
        <h2>{t.exportTitle}</h2>
      </header>
      <p className="muted">{t.exportHint}</p>
      <div className="pair">
        <Field label={t.from}>
          <input type="date" value={startDate} onChange={(event) => setStartDate(event.target.value)} />
        </Field>
        <Field label={t.to}>
          <input type="date" min={startDate} value={endDate} onChange={(event) => setEndDate(event.target.value)} />
        </Field>
      </div>
      <div className="spread wraps">
        <Segments
          label={t.format}
          value={format}
          options={{ xlsx: 'Excel', csv: 'CSV', beancount: 'Beancount' }}
          onChange={setFormat}
        />
        <Button type="submit" icon={Download} busy={download.isPending}>
          {t.exportNow}
        </Button>
      </div>
    </form>
  );
}
