import { Clock, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError, isOffline } from '../api/client';
import { isStranded, sendInNewChat } from '../chat/drafts';
import { Button } from '../ui/button';
import { errorInWords, Note } from '../ui/states';
import { useWords, useWordsOf } from '../words/locale';
import { sendAgain } from './courier';
import { discard, type Outgoing } from './outbox';
import { WORDS } from './words';

interface Props {
  outgoing: Outgoing;
  /** What holds the outbox up, where that is not said already. */
  waitsFor?: ApiError | null;
  onEdit?(): void;
}

/** Why something has not gone out, and what can be done about it. Only a refusal looks like an error. */
export function OutgoingState({ outgoing, waitsFor, onEdit }: Props): ReactNode {
  const t = useWords();
  const own = useWordsOf(WORDS);
  const { refusal, wasTried, key } = outgoing;
  const stranded = isStranded(outgoing) && outgoing;
  const actions = (
    <div className="actions">
      {stranded ? (
        <Button small onClick={() => sendInNewChat(stranded)}>
          {own.toNewChat}
        </Button>
      ) : (
        <Button small kind={refusal ? 'plain' : 'quiet'} icon={RotateCw} onClick={() => sendAgain(outgoing)}>
          {t.retry}
        </Button>
      )}
      {onEdit && (
        <Button small kind="quiet" onClick={onEdit}>
          {t.edit}
        </Button>
      )}
      <Button small kind="quiet" onClick={() => discard(key)}>
        {t.outbox.discard}
      </Button>
    </div>
  );
  if (!refusal) {
    return (
      <div className="waiting-state">
        <Clock />
        <p>
          {waitsFor && !isOffline(waitsFor) && `${errorInWords(waitsFor, t)} `}
          {wasTried && navigator.onLine ? t.outbox.maybeSent : t.outbox.willSend}
        </p>
        {actions}
      </div>
    );
  }
  const error = new ApiError(refusal.status, refusal.fields);
  return (
    <Note tone="error">
      <p>{stranded ? own.conversationGone : errorInWords(error, t)}</p>
      {error.code !== 'too_old' && <p>{t.outbox.refused}</p>}
      {actions}
    </Note>
  );
}
