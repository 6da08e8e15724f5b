import './shell.css';
import { type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { ApproverNotice } from '../approvals/approver-notice';
import { AttentionBadge } from '../attention/attention-badge';
import { BookPicker } from '../books/book-picker';
import { useFollowing } from '../books/books';
import { useKeptForOffline } from '../entries/kept-for-offline';
import { StaleNotice } from '../books/stale-notice';
import { ConversationList } from '../chat/conversation-list';
import { OutboxNotice } from '../outbox/outbox-notice';
import { TakenOffer } from '../rules/rule-offer';
import { useHasLedger } from '../session/has-ledger';
import { useMe } from '../session/me';
import { Avatar } from '../ui/avatar';
import { Boundary } from '../ui/boundary';
import { Brand } from '../ui/brand';
import { Failure, Loading } from '../ui/states';
import { useWords } from '../words/locale';
import { goTo, hrefTo, type Params, type Route, useRoute, type View } from './route';
import { useViews, VIEWS } from './views';
import { useViewNames } from './words';

const NEW_CHAT: Route = { view: 'chat', params: {} };

export function Shell(): ReactNode {
  const t = useWords();
  const me = useMe();
  const hasLedger = useHasLedger();
  const route = useRoute();
  const hasView = useViews().some(([name]) => name === route.view);
  const { view, params } = hasView ? route : NEW_CHAT;
  useEffect(() => {
    if (!hasView) goTo('chat', {}, { replace: true });
  }, [hasView]);
  const main = useRef<HTMLElement>(null);
  useFollowing();
  useKeptForOffline();
  const title = useViewNames()[view];
  useEffect(() => {
    document.title = `${title} · Tallyline`;
  }, [title]);
  const { Page } = VIEWS[view];
  return (
    <div className="shell">
      <aside className="sidebar" aria-label="Tallyline">
        <button className="skip button primary" onClick={() => main.current!.focus()}>
          {t.skipToContent}
        </button>
        <Brand />
        <Navigation route={{ view, params }} />
        <ConversationList />
        <p className="account">
          <Avatar name={me.name} />
          <span className="clip">{me.name}</span>
        </p>
      </aside>
      <div className="beside">
        <section className="notices" aria-label={t.notices} aria-live="polite">
          <BookPicker />
          {hasLedger && <StaleNotice />}
          <OutboxNotice />
          <ApproverNotice />
        </section>
        <main ref={main} tabIndex={-1} key={view}>
          <Boundary fallback={<Failure error={null} onRetry={() => location.reload()} />}>
            <Suspense fallback={<Loading />}>
              <Page params={params} />
            </Suspense>
          </Boundary>
        </main>
        <TakenOffer />
      </div>
    </div>
  );
}

function Navigation({ route }: { route: Route }): ReactNode {
  const t = useWords();
  const views = useViews();
  const names = useViewNames();
  // Coming back to the chat or the ledger finds it as it was left.
  const [left, setLeft] = useState<Partial<Record<View, Params>>>({});
  const isKept = route.view === 'chat' || route.view === 'ledger';
  if (isKept && left[route.view] !== route.params) setLeft({ ...left, [route.view]: route.params });
  const isCurrent = (view: View): boolean =>
    view === route.view || (view === 'more' && Boolean(VIEWS[route.view].isUnderMore));
  return (
    <nav className="views" aria-label={t.navigation}>
      {views.map(([view, { icon: Icon, isUnderMore }]) => (
        <a
          key={view}
          className={view === 'more' ? 'on-phone' : isUnderMore ? 'off-phone' : undefined}
          href={hrefTo(view, left[view])}
          aria-current={isCurrent(view) ? 'page' : undefined}
        >
          <Icon />
          {names[view]}
          {(view === 'attention' || view === 'more') && <AttentionBadge />}
        </a>
      ))}
    </nav>
  );
}
