import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Key } from '../api/types';
import { keysQuery, revokeKey } from '../settings/keys';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { useFormat, useWordsOf } from '../words/locale';
import { NewCaptureKey } from './new-capture-key';
import { WORDS } from './words';

/** The user's keys that may only add. */
export function CaptureKeys(): ReactNode {
  const t = useWordsOf(WORDS);
  const keys = useQuery(keysQuery).data?.filter(({ scopes }) => scopes.includes('add')) ?? [];
  const [isAdding, setAdding] = useState(false);
  return (
    <section className="card" aria-label={t.title}>
      <header>
        <h2>{t.title}</h2>
        <Button kind="quiet" small icon={Plus} onClick={() => setAdding(true)}>
          {t.add}
        </Button>
      </header>
      <p className="muted small">{t.about}</p>
      {keys.length > 0 && (
        <ul className="rows devices">
          {keys.map((key) => (
            <KeyRow key={key.id} of={key} />
          ))}
        </ul>
      )}
      {isAdding && (
        <Dialog title={t.title} onClose={() => setAdding(false)}>
          <NewCaptureKey onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </section>
  );
}

function KeyRow({ of: key }: { of: Key }): ReactNode {
  const t = useWordsOf(WORDS);
  const format = useFormat();
  const [isAsking, setAsking] = useState(false);
  const revoking = useMutation({ mutationFn: () => revokeKey(key.id) });
  const name = key.name ?? `…${key.hint}`;
  return (
    <li className="item-line">
      <span className="avatar">
        <Zap />
      </span>
      <span>
        <span className="clip">{name}</span>
        <span className="muted small">{key.usedAt ? t.used(format.day(format.dayAt(key.usedAt))) : t.unused}</span>
      </span>
      <Button kind="quiet" small onClick={() => setAsking(true)}>
        {t.revoke}
      </Button>
      {isAsking && (
        <Dialog title={t.revoke} onClose={() => setAsking(false)}>
          <Form
            writes={[revoking]}
            verb={t.revoke}
            kind="danger"
            onCancel={() => setAsking(false)}
            onSubmit={revoking.mutate}
          >
            <p>{t.confirm(name)}</p>
          </Form>
        </Dialog>
      )}
    </li>
  );
}
