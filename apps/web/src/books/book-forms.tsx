import type { Book, BookResult, EditBookArgs } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { callTool } from '../api/call-tool';
import { useWrite } from '../outbox/use-write';
import { hrefTo } from '../shell/route';
import { Button } from '../ui/button';
import { Field, Segments } from '../ui/field';
import { Form } from '../ui/form';
import { toast, toastError } from '../ui/toasts';
import { useFormat, useWords } from '../words/locale';

interface Props {
  onDone(): void;
}

/** Renames `book`, or without one adds a book. */
export function NameForm({ book, onDone }: Props & { book?: Book }): ReactNode {
  const t = useWords();
  const [name, setName] = useState(book?.name ?? '');
  const write = useWrite('edit_book', onDone);
  return (
    <Form
      writes={[write]}
      onCancel={onDone}
      onSubmit={() => write.mutate({ action: book ? 'rename' : 'add', book: book?.id, name })}
    >
      <Field label={t.name}>
        <input
          data-first
          required
          maxLength={40}
          placeholder={t.books.example}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
    </Form>
  );
}

/** A link only fills it in: opening one should not send a user's entries to a stranger's book. */
export function JoinForm({ code = '', onDone }: Props & { code?: string }): ReactNode {
  const { books: t } = useWords();
  const [typed, setTyped] = useState(code);
  const write = useWrite('edit_book');
  const join = (): void =>
    write.mutate(
      { action: 'join', book: undefined, code: typed.trim().replace(/^.*[?&]join=/, '') },
      {
        onSuccess: (joined) =>
          joined ? write.mutate({ action: 'use', book: joined.book.id }, { onSuccess: onDone }) : onDone(),
      },
    );
  return (
    <Form writes={[write]} verb={t.join} onCancel={onDone} onSubmit={join}>
      <p>{t.aboutJoining}</p>
      <Field label={t.code}>
        <input data-first required autoComplete="off" value={typed} onChange={({ target }) => setTyped(target.value)} />
      </Field>
    </Form>
  );
}

export function InviteForm({ book, onDone }: Props & { book: Book }): ReactNode {
  const { books: t } = useWords();
  const [role, setRole] = useState<'editor' | 'viewer'>('editor');
  // Not through the outbox: a code is of use only to someone who is there to see it.
  const invite = useMutation({ mutationFn: () => callTool('edit_book', { action: 'invite', book: book.id, role }) });
  if (invite.data) return <Invitation result={invite.data} />;
  return (
    <Form writes={[invite]} verb={t.makeLink} onCancel={onDone} onSubmit={() => invite.mutate()}>
      <p>{t.aboutInviting(book.name)}</p>
      <Segments
        label={t.role}
        value={role}
        options={{ editor: t.roles.editor, viewer: t.roles.viewer }}
        onChange={setRole}
      />
    </Form>
  );
}

function Invitation({ result: { code, expiresAt } }: { result: BookResult }): ReactNode {
  const { books: t } = useWords();
  const format = useFormat();
  const link = new URL(hrefTo('books', { join: code }), location.href).href;
  return (
    <div className="stack">
      <Field label={t.link}>
        <input autoFocus readOnly value={link} onFocus={({ target }) => target.select()} />
      </Field>
      <p className="muted small">{t.aboutLink(format.time(expiresAt!))}</p>
      {/* Browsers keep the clipboard from a page on plain HTTP. */}
      {isSecureContext && (
        <div className="actions end">
          <Button
            kind="primary"
            icon={Copy}
            onClick={() => navigator.clipboard.writeText(link).then(() => toast(t.copied), toastError)}
          >
            {t.copy}
          </Button>
        </div>
      )}
    </div>
  );
}

export function ConfirmForm({
  verb,
  question,
  args,
  onDone,
}: Props & { verb: string; question: string; args: EditBookArgs }): ReactNode {
  const write = useWrite('edit_book', onDone);
  return (
    <Form writes={[write]} verb={verb} kind="danger" onCancel={onDone} onSubmit={() => write.mutate(args)}>
      <p>{question}</p>
    </Form>
  );
}
