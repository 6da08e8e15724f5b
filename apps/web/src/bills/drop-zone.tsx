import { useMutation } from '@tanstack/react-query';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_FILE_MB, uploadFile } from '../api/files';
import { useBookId } from '../books/books';
import { FileButton } from '../ui/file-button';
import { ErrorNote } from '../ui/states';
import { toast } from '../ui/toasts';
import { useFileDrop } from '../ui/use-file-drop';
import { useWords } from '../words/locale';
import { startJob } from './import-job';

export function DropZone(): ReactNode {
  const { bills: t } = useWords();
  const book = useBookId();
  const upload = useMutation({ mutationFn: uploadFile, onSuccess: (file) => startJob({ file, answers: { book } }) });
  const take = ([file, another]: File[]): void => (another ? toast(t.oneAtATime) : file && upload.mutate(file));
  const isOver = useFileDrop(take);
  return (
    <>
      <header>
        <h2>{t.importTitle}</h2>
      </header>
      <div className={isOver ? 'drop-zone dropping' : 'drop-zone'}>
        <FileUp />
        <strong>{t.drop}</strong>
        <p className="muted small">{t.accepted(MAX_FILE_MB)}</p>
        <FileButton kind="primary" busy={upload.isPending} onFiles={take}>
          {upload.isPending ? t.uploading : t.choose}
        </FileButton>
      </div>
      {upload.error && <ErrorNote error={upload.error} />}
      <details>
        <summary>{t.whereFrom}</summary>
        <ul className="hints">
          {t.howToGet.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </details>
    </>
  );
}
