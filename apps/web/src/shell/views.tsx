import {
  ArrowDownUp,
  BookOpen,
  CalendarRange,
  Ellipsis,
  Inbox,
  Landmark,
  ListChecks,
  type LucideIcon,
  MessageCircle,
  Plus,
  Repeat,
  Settings,
  Signpost,
  Users,
} from 'lucide-react';
import { type ComponentType, lazy, type ReactNode } from 'react';
import { AttentionBadge } from '../attention/attention-badge';
import { ChatView } from '../chat/chat-view';
import { useHasLedger } from '../session/has-ledger';
import { hrefTo, type Params, type View } from './route';
import { useViewNames } from './words';

interface Entry {
  icon: LucideIcon;
  Page: ComponentType<{ params: Params }>;
  /** A phone has no room for its tab, and lists it under "More". */
  isUnderMore?: boolean;
}

/** All but the chat load when they are first opened. */
export const VIEWS: Record<View, Entry> = {
  chat: { icon: MessageCircle, Page: ChatView },
  ledger: { icon: BookOpen, Page: lazy(async () => ({ default: (await import('../ledger/ledger-view')).LedgerView })) },
  add: {
    icon: Plus,
    Page: lazy(async () => ({ default: (await import('../quick-entry/quick-entry-view')).QuickEntryView })),
  },
  attention: {
    icon: Inbox,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../attention/attention-view')).AttentionView })),
  },
  accounts: {
    icon: Landmark,
    Page: lazy(async () => ({ default: (await import('../accounts/accounts-view')).AccountsView })),
  },
  schedules: {
    icon: Repeat,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../schedules/schedules-view')).SchedulesView })),
  },
  reviews: {
    icon: ListChecks,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../reviews/reviews-view')).ReviewsView })),
  },
  bills: {
    icon: ArrowDownUp,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../bills/bills-view')).BillsView })),
  },
  rules: {
    icon: Signpost,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../rules/rules-view')).RulesView })),
  },
  review: {
    icon: CalendarRange,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../review/review-view')).ReviewView })),
  },
  books: {
    icon: Users,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../books/books-view')).BooksView })),
  },
  settings: {
    icon: Settings,
    isUnderMore: true,
    Page: lazy(async () => ({ default: (await import('../settings/settings-view')).SettingsView })),
  },
  more: { icon: Ellipsis, Page: MoreView },
};

const ALL_VIEWS = Object.entries(VIEWS) as [View, Entry][];
const CHAT_VIEWS: [View, Entry][] = [
  ['chat', VIEWS.chat],
  ['settings', { ...VIEWS.settings, isUnderMore: false }],
];

/** The views that this user has. */
export const useViews = (): [View, Entry][] => (useHasLedger() ? ALL_VIEWS : CHAT_VIEWS);

function MoreView(): ReactNode {
  const views = useViewNames();
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1>{views.more}</h1>
      </header>
      <div className="card">
        <ul className="rows">
          {ALL_VIEWS.filter(([, { isUnderMore }]) => isUnderMore).map(([view, { icon: Icon }]) => (
            <li key={view}>
              <a className="more-view" href={hrefTo(view)}>
                <Icon />
                {views[view]}
                {view === 'attention' && <AttentionBadge />}
              </a>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
