import './shell.css';
import { ArrowDownUp, BookOpen, MessageCircle, Settings } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { ChatView } from '../chat/chat-view';
import { ConversationList } from '../chat/conversation-list';
import { useMe } from '../session/me';
import { Boundary } from '../ui/boundary';
import { Brand } from '../ui/brand';
import { Failure, Loading } from '../ui/states';
import { useWords } from '../words/locale';
import { hrefTo, type Params, type Route, useRoute, type View } from './route';

const LedgerView = lazy(async () => ({ default: (await import('../ledger/ledger-view')).LedgerView }));
const BillsView = lazy(async () => ({ default: (await import('../bills/bills-view')).BillsView }));
const SettingsView = lazy(async () => ({ default: (await import('../settings/settings-view')).SettingsView }));

const ICONS = { chat: MessageCircle, ledger: BookOpen, bills: ArrowDownUp, settings: Settings };

export function Shell(): ReactNode {
  const t = useWords();
  const me = useMe();
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  // Coming back to a view finds it as it was left.
  const [left, setLeft] = useState<Partial<Record<View, Params>>>({});
  if (left[route.view] !== route.params) setLeft({ ...left, [route.view]: route.params });
  useEffect(() => {
    document.title = `${t.views[route.view]} · Tallyline`;
  }, [t, route.view]);

  return (
    <div className="shell">
      <aside className="sidebar" aria-label="Tallyline">
        <button className="skip button primary" onClick={() => main.current!.focus()}>
          {t.skipToContent}
        </button>
        <Brand />
        <nav className="views" aria-label={t.navigation}>
          {Object.entries(ICONS).map(([view, Icon]) => (
            <a
              key={view}
              href={hrefTo(view as View, left[view as View])}
              aria-current={view === route.view ? 'page' : undefined}
            >
              <Icon />
              {t.views[view as View]}
            </a>
          ))}
        </nav>
        <ConversationList />
        <p className="account">
          <span className="avatar" aria-hidden>
            {[...me.name][0]}
          </span>
          <span className="clip">{me.name}</span>
        </p>
      </aside>
      <main ref={main} tabIndex={-1} key={route.view}>
        <Boundary fallback={<Failure error={null} onRetry={() => location.reload()} />}>
          <Suspense fallback={<Loading />}>{viewOf(route)}</Suspense>
        </Boundary>
      </main>
    </div>
  );
}

function viewOf({ view, params }: Route): ReactNode {
  switch (view) {
    case 'chat':
      return <ChatView conversationId={params.id} />;
    case 'ledger':
      return <LedgerView params={params} />;
    case 'bills':
      return <BillsView />;
    case 'settings':
      return <SettingsView />;
  }
}
