import { useMutation } from '@tanstack/react-query';
import { Check, Download, Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { downloadFile } from '../../api/files';
import { ImportCounts } from '../../bills/import-counts';
import { UndoButton } from '../../entries/undo-button';
import { Button } from '../../ui/button';
import { ErrorNote } from '../../ui/states';
import { useWords } from '../../words/locale';
import { Card, type CardProps } from './card';

export function ImportCard({ call, result }: CardProps<'import_bill'>): ReactNode {
  const { bills: t } = useWords();
  return (
    <Card
      call={call}
      className={result.dryRun ? '' : 'done'}
      heading={
        <>
          {result.dryRun ? <Eye /> : <Check />}
          {result.dryRun ? t.preview : t.imported} · {t.sources[result.source]}
        </>
      }
      actions={result.changeId && <UndoButton changeId={result.changeId} />}
    >
      <ImportCounts report={result} />
    </Card>
  );
}

export function ExportCard({ call, result }: CardProps<'export_items'>): ReactNode {
  const t = useWords();
  const download = useMutation({ mutationFn: () => downloadFile(result) });
  return (
    <Card
      call={call}
      className="done"
      heading={
        <>
          <Check />
          {t.cards.exported}
        </>
      }
      actions={t.entries(result.count)}
    >
      <div className="spread">
        <strong className="clip">{result.fileName}</strong>
        <Button small icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
          {t.cards.download}
        </Button>
      </div>
      {download.error && <ErrorNote error={download.error} />}
    </Card>
  );
}
