import { RotateCw } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isInDoubt } from '../api/client';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { errorInWords, Note } from '../ui/states';
import { useWords } from '../words/locale';
import { Message, Working } from './message';
import { deliver, failures, type Outgoing, takeBack } from './outbox';

/** Delivers a message from the outbox: when it is new, after a reload, and when the network comes back. */
export function UnsentTurn({ message }: { message: Outgoing }): ReactNode {
  const t = useWords();
  const error = useStore(failures)[message.key];
  useEffect(() => {
    const attempt = (): void => void deliver(message);
    attempt();
    addEventListener('online', attempt);
    return () => removeEventListener('online', attempt);
  }, [message]);
  return (
    <article className="turn">
      <Message text={message.text} files={message.files} />
      {error ? (
        <Note tone="error">
          <p>{errorInWords(error, t)}</p>
          <p>{isInDoubt(error) ? t.chat.maybeSent : t.chat.notSent}</p>
          <div className="actions">
            <Button small icon={RotateCw} onClick={() => deliver(message)}>
              {t.retry}
            </Button>
            <Button small kind="quiet" onClick={() => takeBack(message)}>
              {t.edit}
            </Button>
          </div>
        </Note>
      ) : (
        <Working text={t.chat.sending} />
      )}
    </article>
  );
}
