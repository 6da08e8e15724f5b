import { useMutation } from '@tanstack/react-query';
import { ArrowUp, FileText, Image, Paperclip, X } from 'lucide-react';
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
} from 'react';
import { uploadFile } from '../api/files';
import { previewBill } from '../bills/import-job';
import { contextOf, useBookId } from '../books/books';
import { useHasLedger } from '../session/has-ledger';
import { useKeyWrites, useMe } from '../session/me';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { FileButton } from '../ui/file-button';
import { isComposing } from '../ui/keys';
import { Note } from '../ui/states';
import { toast, toastError } from '../ui/toasts';
import { fitPicture } from '../ui/fit-picture';
import { useFileDrop } from '../ui/use-file-drop';
import { useWords } from '../words/locale';
import { drafts, editDraft, NO_DRAFT, send, slotOf } from './drafts';
import { chosenModel, ModelLine } from './model-line';

const MAX_FILES = 10;

interface Props {
  conversationId?: string;
  input: RefObject<HTMLTextAreaElement | null>;
}

export function Composer({ conversationId, input }: Props): ReactNode {
  const { chat: t } = useWords();
  const { models, phrasebook } = useMe();
  const keyWrites = useKeyWrites();
  const hasLedger = useHasLedger();
  const book = useBookId();
  const slot = slotOf(conversationId);
  const { text, files, takenFrom } = useStore(drafts)[slot] ?? NO_DRAFT;
  const upload = useMutation({
    async mutationFn(chosen: File[]) {
      for (const file of chosen) {
        const uploaded = await uploadFile(await fitPicture(file));
        editDraft(slot, { files: [...(drafts.get()[slot]?.files ?? []), uploaded] });
      }
    },
    onError: toastError,
  });
  const attach = (chosen: File[]): void =>
    files.length + chosen.length > MAX_FILES ? toast(t.tooManyFiles(MAX_FILES)) : upload.mutate(chosen);
  const isDropping = useFileDrop(attach);

  // On a touch screen, focus would raise the keyboard over the conversation.
  useEffect(() => {
    if (matchMedia('(pointer: fine)').matches) input.current!.focus();
  }, [slot, input]);
  useLayoutEffect(() => fitToText(input.current!), [text, input]);

  const hasWords = text.trim() !== '';
  // A PDF alone is taken for a statement, and one that comes with words for a receipt.
  const bill =
    hasLedger && files.find(({ picture, name }) => !picture && !(hasWords && !phrasebook && /\.pdf$/i.test(name)));
  const sendAsMessage = (): void =>
    send(conversationId, {
      model: models.find((name) => name === chosenModel.get()),
      clientContext: contextOf(book),
      textForFiles: t.recordThis,
    });
  const submit = (): void => {
    if (upload.isPending) return;
    if (!bill) return sendAsMessage();
    // A model could import it unseen.
    editDraft(slot, { files: files.filter((other) => other !== bill) });
    previewBill(bill, { book });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    submit();
  };
  const onPaste = ({ clipboardData }: ClipboardEvent): void => {
    // Cells copied from a spreadsheet come as a picture too.
    if (clipboardData.files.length > 0 && !clipboardData.getData('text/plain')) attach([...clipboardData.files]);
  };
  return (
    <div className="composer">
      {takenFrom && text && <Note tone="warning">{t.mayHaveArrived}</Note>}
      {bill && hasWords && (
        <Note>
          {t.opensPreview}{' '}
          {!phrasebook && (
            <button className="link" disabled={upload.isPending} onClick={sendAsMessage}>
              {t.toModel}
            </button>
          )}
        </Note>
      )}
      <div className={isDropping ? 'composer-box dropping' : 'composer-box'}>
        {files.length > 0 && (
          <div className="attached">
            {files.map((file) => (
              <button
                key={file.id}
                className="chip"
                aria-label={t.removeFile(file.name)}
                onClick={() => editDraft(slot, { files: files.filter((other) => other !== file) })}
              >
                {file.picture ? <Image /> : <FileText />}
                <span className="clip">{file.name}</span>
                <X />
              </button>
            ))}
          </div>
        )}
        <FileButton
          kind="quiet"
          icon={Paperclip}
          label={t.attach}
          disabled={!keyWrites}
          busy={upload.isPending}
          multiple
          onFiles={attach}
        />
        <textarea
          ref={input}
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={t.message}
          placeholder={t.placeholder}
          value={text}
          onChange={(event) => editDraft(slot, { text: event.target.value })}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <Button
          kind="primary"
          icon={ArrowUp}
          label={t.send}
          disabled={upload.isPending || (!hasWords && files.length === 0)}
          // Keeps the focus, and a phone's keyboard, in the field.
          onMouseDown={(event) => event.preventDefault()}
          onClick={submit}
        />
      </div>
      <ModelLine />
    </div>
  );
}

function fitToText(field: HTMLTextAreaElement): void {
  field.style.height = '';
  if (field.value) field.style.height = `${field.scrollHeight}px`;
}
