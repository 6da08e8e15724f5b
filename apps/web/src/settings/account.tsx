import { useMutation } from '@tanstack/react-query';
import { BookOpen, LogOut, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { discardAll, outbox } from '../outbox/outbox';
import { signOut, useHasFullKey, useMe } from '../session/me';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useWords, useWordsOf } from '../words/locale';
import { revokeKey } from './keys';
import { OwnNameForm } from './own-name';
import { WORDS } from './words';

export function Account(): ReactNode {
  const { settings: t } = useWords();
  const own = useWordsOf(WORDS);
  const me = useMe();
  const hasFullKey = useHasFullKey();
  const unsent = useStore(outbox).length;
  const [open, setOpen] = useState<'name' | 'signOut'>();
  const close = (): void => setOpen(undefined);
  // Nobody has a copy of a device's key, so it ends here. Offline, it is only forgotten.
  const leaving = useMutation({ onMutate: discardAll, mutationFn: () => revokeKey(me.keyId!), onSettled: signOut });
  return (
    <section className="card">
      <header>
        <h2>{t.account}</h2>
        {hasFullKey && (
          <Button kind="quiet" small icon={Pencil} onClick={() => setOpen('name')}>
            {own.changeName}
          </Button>
        )}
      </header>
      <p>{t.signedInAs(me.name)}</p>
      {unsent > 0 && <Note tone="warning">{t.dropsUnsent(unsent)}</Note>}
      <div className="actions">
        <Button icon={LogOut} onClick={me.device ? () => setOpen('signOut') : signOut}>
          {t.signOut}
        </Button>
        <a className="button quiet" href="docs" target="_blank" rel="noreferrer">
          <BookOpen />
          {t.apiDocs}
        </a>
      </div>
      {open === 'name' && (
        <Dialog title={own.changeName} onClose={close}>
          <OwnNameForm onDone={close} />
        </Dialog>
      )}
      {open === 'signOut' && (
        <Dialog title={t.signOut} onClose={close}>
          <Form writes={[leaving]} verb={t.signOut} kind="danger" onCancel={close} onSubmit={() => leaving.mutate()}>
            <p>{own.devices.confirmOwn}</p>
          </Form>
        </Dialog>
      )}
    </section>
  );
}
