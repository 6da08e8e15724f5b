import { useMutation } from '@tanstack/react-query';
import { Check, Download, Eye } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { downloadFile } from '../../api/files';
import type { AttachedFile, ToolCall } from '../../api/types';
import { ImportCounts } from '../../bills/import-counts';
import { previewBill } from '../../bills/import-job';
import { useBookId } from '../../books/books';
import { UndoButton } from '../../entries/undo-button';
import { ReviewsLink } from '../../reviews/in-review';
import { Button } from '../../ui/button';
import { ErrorNote } from '../../ui/states';
import { toastError } from '../../ui/toasts';
import { useWords } from '../../words/locale';
import { Card, type CardProps } from './card';

/** The files of the message that a card answers. */
export const RunFiles = createContext<AttachedFile[] | undefined>(undefined);

interface PreviewProps {
  args: ToolCall['args'];
  small?: boolean;
  /** What must succeed first. */
  before?(): Promise<unknown>;
}

/** Takes a model's call of `import_bill` over into the preview, where its questions have buttons. */
export function PreviewButton({ args, small, before }: PreviewProps): ReactNode {
  const { bills: t } = useWords();
  const book = useBookId();
  const { fileId, dryRun, onMatch, mergeRows, keepRows, rowTypes, acceptUnproven, password, ...answers } = args ?? {};
  const file = use(RunFiles)?.find(({ id }) => id === fileId) ?? { id: String(fileId), name: t.importTitle };
  const open = useMutation({
    mutationFn: async () => before?.(),
    onSuccess: () => previewBill(file, { book, ...answers }),
    onError: toastError,
  });
  return (
    <Button className="start" icon={Eye} small={small} busy={open.isPending} onClick={() => open.mutate()}>
      {t.openPreview}
    </Button>
  );
}

export function ImportCard({ call, result }: CardProps<'import_bill'>): ReactNode {
  const { bills: t, reviews } = useWords();
  return (
    <Card
      call={call}
      className={result.dryRun ? '' : 'done'}
      heading={
        <>
          {result.dryRun ? <Eye /> : <Check />}
          {result.dryRun ? t.preview : t.imported} · {result.layout ?? t.sources[result.source]}
        </>
      }
      actions={result.changeId && <UndoButton changeId={result.changeId} />}
    >
      <ImportCounts report={result} />
      {result.dryRun && <PreviewButton args={call.args} />}
      {!result.dryRun && result.reviewCount > 0 && <ReviewsLink>{reviews.open(result.reviewCount)}</ReviewsLink>}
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
      {/* It says what the file lacks, which a model's reply may leave out. */}
      <p className="muted small">{result.message}</p>
      {download.error && <ErrorNote error={download.error} />}
    </Card>
  );
}
