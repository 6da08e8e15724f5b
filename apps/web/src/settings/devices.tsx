import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound, MonitorSmartphone, QrCode } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Key } from '../api/types';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { ErrorNote } from '../ui/states';
import { useFormat, useWordsOf } from '../words/locale';
import { AddPhone } from './add-phone';
import { keysQuery, revokeKey } from './keys';
import { WORDS } from './words';

export function Devices(): ReactNode {
  const { devices: t } = useWordsOf(WORDS);
  const { data: keys, error } = useQuery(keysQuery);
  const [isAdding, setAdding] = useState(false);
  return (
    <section className="card" aria-label={t.title}>
      <header>
        <h2>{t.title}</h2>
        <Button kind="quiet" small icon={QrCode} onClick={() => setAdding(true)}>
          {t.add}
        </Button>
      </header>
      {error && !keys && <ErrorNote error={error} />}
      <ul className="rows devices">
        {keys?.map((key) => key.scopes.includes('read') && <Device key={key.id} of={key} />)}
      </ul>
      {isAdding && (
        <Dialog title={t.add} onClose={() => setAdding(false)}>
          <AddPhone onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </section>
  );
}

function Device({ of: key }: { of: Key }): ReactNode {
  const { devices: t } = useWordsOf(WORDS);
  const format = useFormat();
  const isThisOne = useMe().keyId === key.id;
  const [isAsking, setAsking] = useState(false);
  const revoking = useMutation({ mutationFn: () => revokeKey(key.id) });
  const name = key.name ?? t.unnamed(key.hint);
  const used = isThisOne ? t.thisOne : t.used(format.day(format.dayAt(key.usedAt ?? key.createdAt)));
  return (
    <li className="item-line">
      <span className="avatar">{key.device ? <MonitorSmartphone /> : <KeyRound />}</span>
      <span>
        <span className="clip">{name}</span>
        <span className="muted small">{key.scopes.includes('write') ? used : `${used} · ${t.readOnly}`}</span>
      </span>
      {!isThisOne && (
        <Button kind="quiet" small aria-label={t.signOutOne(name)} onClick={() => setAsking(true)}>
          {t.signOut}
        </Button>
      )}
      {isAsking && (
        <Dialog title={t.signOut} onClose={() => setAsking(false)}>
          <Form
            writes={[revoking]}
            verb={t.signOut}
            kind="danger"
            onCancel={() => setAsking(false)}
            onSubmit={() => revoking.mutate()}
          >
            <p>{t.confirm(name)}</p>
          </Form>
        </Dialog>
      )}
    </li>
  );
}
