import { useMutation } from '@tanstack/react-query';
import { FileText, Share2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { uploadFile } from '../api/files';
import { previewBill } from '../bills/import-job';
import { contextOf, useBook, useBookId } from '../books/books';
import { enqueue } from '../outbox/courier';
import { goTo } from '../shell/route';
import { Button } from '../ui/button';
import { fitPicture } from '../ui/fit-picture';
import { ErrorNote } from '../ui/states';
import { useWords, useWordsOf } from '../words/locale';
import { removeShare, type Share } from './shares';
import { WORDS } from './words';

const PREVIEW_WIDTH = 480;

/** Any site can post a share, so nothing of it leaves the device before the user has seen it and said so. */
export function ShareCard({ share }: { share: Share }): ReactNode {
  const t = useWordsOf(WORDS);
  const { chat, outbox } = useWords();
  const book = useBookId();
  const { canWrite } = useBook();
  const [text, setText] = useState(share.text);
  const { file } = share;
  const isBill = file !== undefined && !file.type.startsWith('image/');
  const take = useMutation({
    async mutationFn() {
      const uploaded = file && (await uploadFile(await fitPicture(file)));
      if (!(await removeShare(share))) return;
      if (isBill) return previewBill(uploaded!, { book });
      const request = {
        message: text.trim() || chat.recordThis,
        fileIds: uploaded && [uploaded.id],
        clientContext: contextOf(book),
        sentAt: new Date().toISOString(),
        seenApprovals: [],
      };
      goTo('chat');
      enqueue({ kind: 'message', request, files: uploaded ? [uploaded] : [] });
    },
  });
  return (
    <section className="card" aria-label={t.shared}>
      <header>
        <Share2 />
        <h2>{t.shared}</h2>
      </header>
      {file && !isBill && <Picture file={file} />}
      {isBill ? (
        <p className="chip start">
          <FileText />
          <span className="clip">{file.name}</span>
        </p>
      ) : (
        <textarea
          className="shared-text"
          dir="auto"
          aria-label={t.text}
          placeholder={t.addNote}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      {take.error && <ErrorNote error={take.error} />}
      <div className="actions">
        <Button
          kind="primary"
          disabled={!canWrite || (!file && !text.trim())}
          busy={take.isPending}
          onClick={() => take.mutate()}
        >
          {isBill ? t.preview : t.record}
        </Button>
        <Button disabled={take.isPending} onClick={() => removeShare(share)}>
          {outbox.discard}
        </Button>
      </div>
    </section>
  );
}

/** Drawn on a canvas, since the content policy lets no `blob:` address into an image. */
function Picture({ file }: { file: File }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = (bitmap: ImageBitmap): void => {
      if (!canvas.current) return;
      Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
      canvas.current.getContext('2d')!.drawImage(bitmap, 0, 0);
    };
    // One that the browser cannot read stays blank, and can still be sent.
    createImageBitmap(file, { resizeWidth: PREVIEW_WIDTH }).then(draw, () => undefined);
  }, [file]);
  return <canvas ref={canvas} className="shared-picture" role="img" aria-label={file.name} />;
}
