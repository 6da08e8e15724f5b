import type { Book, EditBookArgs } from '#ledger/api';
import { Link, LogIn, Pencil, Plus, UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWrite } from '../outbox/use-write';
import { useKeyWrites, useMe } from '../session/me';
import { goTo, type Params } from '../shell/route';
import { Avatar } from '../ui/avatar';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { toastError } from '../ui/toasts';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { ConfirmForm, JoinForm, NameForm, RoleForm } from './book-forms';
import { useBooks } from './books';
import { InviteForm } from './invite-form';
import { WORDS } from './words';

export function BooksView({ params: { join: code } }: { params: Params }): ReactNode {
  const { books: t, views } = useWords();
  const books = useBooks();
  const keyWrites = useKeyWrites();
  const [open, setOpen] = useState<'add' | 'join'>();
  const close = (): void => {
    setOpen(undefined);
    goTo('books', {}, { replace: true });
  };
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1 className="apart">{views.books}</h1>
        {keyWrites && (
          <>
            <Button icon={LogIn} onClick={() => setOpen('join')}>
              {t.join}
            </Button>
            <Button kind="primary" icon={Plus} onClick={() => setOpen('add')}>
              {t.add}
            </Button>
          </>
        )}
      </header>
      <p className="muted">{t.lead}</p>
      <Loaded query={books}>{(all) => all.map((book) => <BookCard key={book.id} book={book} />)}</Loaded>
      {keyWrites && (open || code) && (
        <Dialog title={open === 'add' ? t.add : t.joinTitle} onClose={close}>
          {open === 'add' ? <NameForm onDone={close} /> : <JoinForm code={code} onDone={close} />}
        </Dialog>
      )}
    </div>
  );
}

function BookCard({ book }: { book: Book }): ReactNode {
  const { books: t } = useWords();
  const own = useWordsOf(WORDS);
  const format = useFormat();
  const me = useMe();
  const choice = useWrite('edit_book');
  const [dialog, setDialog] = useState<{ title: string; form: ReactNode }>();
  const close = (): void => setDialog(undefined);
  const confirm = (title: string, question: string, args: EditBookArgs): void =>
    setDialog({
      title,
      form: <ConfirmForm verb={title} question={question} args={{ ...args, book: book.id }} onDone={close} />,
    });
  const keyWrites = useKeyWrites();
  const mayManage = keyWrites && book.role === 'owner';
  const mayLeave = keyWrites && book.role !== 'owner';
  return (
    <section className="card" aria-label={book.name}>
      <header>
        <h2 className="clip">{book.name}</h2>
        {mayManage && (
          <Button
            kind="quiet"
            small
            icon={Pencil}
            label={t.rename}
            onClick={() => setDialog({ title: t.rename, form: <NameForm book={book} onDone={close} /> })}
          />
        )}
        {book.inUse ? (
          <span className="tag good push">{t.inUse}</span>
        ) : (
          keyWrites && (
            <Button
              className="push"
              small
              busy={choice.isPending}
              onClick={() => choice.mutate({ action: 'use', book: book.id }, { onError: toastError })}
            >
              {t.use}
            </Button>
          )
        )}
      </header>
      <ul className="rows">
        {book.members.map(({ id, name, role }) => (
          <li key={id} className="item-line">
            <Avatar name={name} />
            <span>
              <span className="clip">{id === me.id ? t.you(name) : name}</span>
              <span className="muted small">{t.roles[role]}</span>
            </span>
            {mayManage && id !== me.id && (
              <Button
                kind="quiet"
                small
                icon={Pencil}
                label={own.changeRole}
                onClick={() =>
                  setDialog({
                    title: own.roleOf(name),
                    form: <RoleForm book={book} member={{ id, name, role }} onDone={close} />,
                  })
                }
              />
            )}
            {mayManage && id !== me.id && (
              <Button
                kind="quiet"
                small
                onClick={() => confirm(t.remove, t.confirmRemove(name), { action: 'remove_member', member: id })}
              >
                {t.remove}
              </Button>
            )}
            {mayLeave && id === me.id && (
              <Button
                kind="quiet"
                small
                onClick={() => confirm(t.leave, t.confirmLeave(book.name), { action: 'leave' })}
              >
                {t.leave}
              </Button>
            )}
          </li>
        ))}
        {book.invitations?.map(({ id, role, by, expiresAt }) => (
          <li key={id} className="item-line">
            <span className="avatar">
              <Link />
            </span>
            <span>
              <span className="clip">{own.unused}</span>
              <span className="muted small">
                {t.roles[role]} · {own.until(format.day(format.dayAt(expiresAt)))}
              </span>
            </span>
            {keyWrites && (
              <Button
                kind="quiet"
                small
                onClick={() => confirm(own.withdraw, own.confirmWithdraw(by.name), { action: 'withdraw', code: id })}
              >
                {own.withdraw}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {mayManage && (
        <div className="actions">
          <Button
            icon={UserPlus}
            onClick={() => setDialog({ title: t.invite, form: <InviteForm book={book} onDone={close} /> })}
          >
            {t.invite}
          </Button>
        </div>
      )}
      {dialog && (
        <Dialog title={dialog.title} onClose={close}>
          {dialog.form}
        </Dialog>
      )}
    </section>
  );
}
