import type { Book, EditBookArgs } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useWrite } from '../outbox/use-write';
import { Field, Segments } from '../ui/field';
import { Form } from '../ui/form';
import { useWords, useWordsOf } from '../words/locale';
import { WORDS } from './words';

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

export function RoleForm({ book, member, onDone }: Props & { book: Book; member: Book['members'][number] }): ReactNode {
  const { books: t } = useWords();
  const own = useWordsOf(WORDS);
  const [role, setRole] = useState(member.role as 'editor' | 'viewer');
  const write = useWrite('edit_book', onDone);
  const isChanged = role !== member.role;
  return (
    <Form
      writes={[write]}
      onCancel={onDone}
      onSubmit={() =>
        isChanged ? write.mutate({ action: 'set_role', book: book.id, member: member.id, role }) : onDone()
      }
    >
      <Segments
        label={t.role}
        value={role}
        options={{ editor: t.roles.editor, viewer: t.roles.viewer }}
        onChange={setRole}
      />
      {isChanged && role === 'viewer' && <p className="muted small">{own.stopsSchedules}</p>}
    </Form>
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
