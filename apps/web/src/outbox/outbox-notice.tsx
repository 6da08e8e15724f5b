import type { CreateItemArgs } from '#ledger/api';
import { CircleAlert, Clock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isOffline } from '../api/client';
import { InBook } from '../books/books';
import { takeBack } from '../chat/drafts';
import { ItemForm } from '../entries/item-form';
import { useStore } from '../state/store';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { errorInWords } from '../ui/states';
import { useHasLasted } from '../ui/use-has-lasted';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { holdUp } from './courier';
import { discard, isUnstored, outbox, type Outgoing } from './outbox';
import { OutgoingState } from './outgoing-state';
import { WORDS } from './words';

/** A send that takes less does not make the page jump. */
const SLOW_MS = 3000;

/** Says, in every view, what has not gone out. */
export function OutboxNotice(): ReactNode {
  const words = useWords();
  const { outbox: t } = words;
  const { offline } = useWordsOf(WORDS);
  const all = useStore(outbox);
  const waitsFor = useStore(holdUp);
  const isSlow = useHasLasted(all[0]?.key, SLOW_MS);
  const [isOpen, setOpen] = useState(false);
  const refused = all.filter(({ refusal }) => refusal).length;
  if (isOpen && all.length === 0) setOpen(false);
  if (all.length === 0 || !(refused > 0 || waitsFor || isSlow || isOpen)) return null;
  const count = refused > 0 ? t.needAttention(refused) : t.waiting(all.length);
  const isAtRisk = all.some(isUnstored);
  return (
    <Notice
      icon={refused > 0 || isAtRisk ? CircleAlert : Clock}
      tone={refused > 0 || isAtRisk ? 'error' : 'waiting'}
      text={isAtRisk ? t.unstored(count) : isOffline(waitsFor) ? `${offline} · ${count}` : count}
      action={t.show}
      onAction={() => setOpen(true)}
    >
      {isOpen && (
        <Dialog title={t.title} onClose={() => setOpen(false)}>
          <ul className="stack">
            {waitsFor && <li className="muted small">{errorInWords(waitsFor, words)}</li>}
            {all.map((outgoing) => (
              <Row key={outgoing.key} outgoing={outgoing} onLeave={() => setOpen(false)} />
            ))}
          </ul>
        </Dialog>
      )}
    </Notice>
  );
}

function Row({ outgoing, onLeave }: { outgoing: Outgoing; onLeave(): void }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const [isEditing, setEditing] = useState(false);
  const args: Partial<CreateItemArgs> & { name?: string } = outgoing.kind === 'call' ? outgoing.args : {};
  const { title, name, amount, currency, book } = args;
  const figure = amount !== undefined && (currency ? format.money(amount, currency) : format.number(amount));
  const what =
    outgoing.kind === 'message'
      ? [outgoing.request.message]
      : [t.cards.tools[outgoing.name], outgoing.about ?? title ?? name, figure];
  const mayEdit = outgoing.refusal && (outgoing.kind === 'message' || outgoing.name === 'create_item');
  const edit = (): void => {
    if (outgoing.kind === 'call') return setEditing(true);
    takeBack(outgoing);
    onLeave();
  };
  return (
    <li className="stack tight">
      <time className="muted small">{format.time(new Date(outgoing.at).toISOString())}</time>
      <strong dir="auto">{what.filter(Boolean).join(' · ')}</strong>
      {isEditing ? (
        <InBook value={book}>
          <ItemForm draft={args} onSaved={() => discard(outgoing.key)} onDone={() => setEditing(false)} />
        </InBook>
      ) : (
        <OutgoingState outgoing={outgoing} onEdit={mayEdit ? edit : undefined} />
      )}
    </li>
  );
}
