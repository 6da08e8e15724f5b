import './chat.css';
import { History, MessageCircleOff, SquarePen } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { ApiError } from '../api/client';
import { isUnderWay } from '../api/types';
import { outbox } from '../outbox/outbox';
import { useHasLedger } from '../session/has-ledger';
import { goTo, type Params } from '../shell/route';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty, Failure, Loading } from '../ui/states';
import { useWords } from '../words/locale';
import { Composer } from './composer';
import { ConversationList } from './conversation-list';
import { editDraft, messagesFor, slotOf } from './drafts';
import { MonthGlance } from './month-glance';
import { useConversations, useRuns } from './queries';
import { Scroller } from './scroller';
import { Turn } from './turn';
import { UnsentTurn } from './unsent-turn';
import { Welcome } from './welcome';

export function ChatView({ params: { id: conversationId } }: { params: Params }): ReactNode {
  const { chat: t } = useWords();
  const hasLedger = useHasLedger();
  const input = useRef<HTMLTextAreaElement>(null);
  const [showsHistory, setShowsHistory] = useState(false);
  const title = useConversations().data?.find(({ id }) => id === conversationId)?.title;
  const slot = slotOf(conversationId);
  const unsent = messagesFor(conversationId, useStore(outbox));
  const runs = useRuns(conversationId).data;
  const suggest = (text: string): void => {
    editDraft(slot, { text });
    input.current!.focus();
  };
  return (
    <div className="chat-view">
      <div className="chat">
        <header className="chat-header">
          <Button
            className="on-phone"
            kind="quiet"
            icon={History}
            label={t.history}
            onClick={() => setShowsHistory(true)}
          />
          <h1 className="clip">{title ?? (conversationId ? t.conversation : t.newChat)}</h1>
          <Button className="on-phone" kind="quiet" icon={SquarePen} label={t.newChat} onClick={() => goTo('chat')} />
        </header>
        {conversationId || unsent.length > 0 ? (
          <Scroller key={slot} pinOn={unsent.at(-1)?.key}>
            {conversationId && <Turns conversationId={conversationId} />}
            {unsent.map((message) => (
              <UnsentTurn key={message.key} message={message} runs={runs} />
            ))}
          </Scroller>
        ) : (
          <Welcome onExample={suggest} />
        )}
        <Composer conversationId={conversationId} input={input} />
      </div>
      {hasLedger && <MonthGlance />}
      {showsHistory && (
        <Dialog title={t.history} onClose={() => setShowsHistory(false)}>
          <ConversationList onOpen={() => setShowsHistory(false)} />
        </Dialog>
      )}
    </div>
  );
}

function Turns({ conversationId }: { conversationId: string }): ReactNode {
  const { chat: t } = useWords();
  const { data: runs, error, refetch, hasNextPage, fetchNextPage, isFetchingNextPage } = useRuns(conversationId);
  if (error instanceof ApiError && error.code === 'not_found') {
    return (
      <Empty icon={MessageCircleOff} title={t.gone}>
        <Button onClick={() => goTo('chat')}>{t.newChat}</Button>
      </Empty>
    );
  }
  if (!runs) return error ? <Failure error={error} onRetry={refetch} /> : <Loading />;
  // Runs go one at a time, and a browser has few connections, so only the first unfinished one is followed.
  const followed = runs.find(isUnderWay);
  return (
    <>
      {hasNextPage && (
        <Button className="earlier" small busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
          {t.earlier}
        </Button>
      )}
      {runs.map((run, index) => (
        <Turn key={run.id} run={run} previous={runs[index - 1]} isFollowed={run === followed} />
      ))}
    </>
  );
}
