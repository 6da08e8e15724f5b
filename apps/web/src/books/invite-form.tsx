import type { Book } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { callTool } from '../api/call-tool';
import { AddressAdvice } from '../session/address';
import { LinkToOpen } from '../session/link-to-open';
import { useHasFullKey, useMe } from '../session/me';
import { NameField, useRename } from '../settings/own-name';
import { hrefTo } from '../shell/route';
import { Segments } from '../ui/field';
import { Form } from '../ui/form';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { refreshLedger } from './books';
import { WORDS } from './words';

export function InviteForm({ book, onDone }: { book: Book; onDone(): void }): ReactNode {
  const { books: t } = useWords();
  const own = useWordsOf(WORDS);
  const format = useFormat();
  const me = useMe();
  const rename = useRename();
  const [role, setRole] = useState<'editor' | 'viewer'>('editor');
  const [name, setName] = useState(me.name);
  // Until someone shares a book, they have had no reason to choose a name.
  const asksName = useHasFullKey() && book.members.length === 1;
  // Not through the outbox: a code is of use only to someone who is there to see it.
  const invite = useMutation({
    async mutationFn() {
      if (name !== me.name) await rename(name);
      return callTool('edit_book', { action: 'invite', book: book.id, role });
    },
    onSuccess: () => void refreshLedger(),
  });
  if (invite.data) {
    return (
      <LinkToOpen fragment={hrefTo('books', { join: invite.data.code })}>
        <p className="muted small">
          {own.aboutLink(format.time(invite.data.expiresAt!))} {!me.signUp && own.needsKey}
        </p>
      </LinkToOpen>
    );
  }
  return (
    <Form writes={[invite]} verb={t.makeLink} onCancel={onDone} onSubmit={() => invite.mutate()}>
      <AddressAdvice />
      <p>{t.aboutInviting(book.name)}</p>
      {asksName && <NameField value={name} onChange={setName} />}
      <Segments
        label={t.role}
        value={role}
        options={{ editor: t.roles.editor, viewer: t.roles.viewer }}
        onChange={setRole}
      />
    </Form>
  );
}
