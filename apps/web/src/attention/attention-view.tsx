import './attention.css';
import { CalendarClock, ChevronRight, CircleCheck, ListChecks, type LucideIcon, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { Due } from '../accounts/account-line';
import { queryClient } from '../api/query-client';
import { inHue } from '../entries/category-look';
import { ShareCard } from '../share/share-card';
import { WORDS as SHARE_WORDS } from '../share/words';
import { hrefTo, type Params } from '../shell/route';
import { useViewNames } from '../shell/words';
import { Empty, Failure, Loading, Note } from '../ui/states';
import { TapGuard } from '../ui/tap-guard';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { AskingRun, UnhandledRun, useRunsById } from './run-cards';
import { useAttention } from './use-attention';
import { WORDS } from './words';

/** Of drafts, and of what was not added. The rest follow as these are answered. */
const SHOWN = 20;

export function AttentionView({ params }: { params: Params }): ReactNode {
  const t = useWordsOf(WORDS);
  const { refused } = useWordsOf(SHARE_WORDS);
  const { accounts, reviews: reviewWords } = useWords();
  const views = useViewNames();
  const format = useFormat();
  const { shares, askingRunIds, unhandled, reviews, due, unexplained, count, isKnown, error } = useAttention();
  const asking = useRunsById(askingRunIds.slice(0, SHOWN));
  const more = Math.max(0, askingRunIds.length - SHOWN) + Math.max(0, unhandled.length - SHOWN);
  const failure = (!isKnown && error) || asking.error;
  const rows = [
    ...due.map((account) => (
      <Row
        key={`due ${account.id}`}
        icon={CalendarClock}
        hue={8}
        href={hrefTo('accounts', { id: account.id })}
        title={account.name}
      >
        <Due account={account} />
      </Row>
    )),
    ...unexplained.map(({ id, name, unexplained: amount, currency }) => (
      <Row key={id} icon={Scale} hue={5} href={hrefTo('accounts', { id })} title={name}>
        <span className="small caution">{accounts.unexplained(format.money(amount, currency, 'always'))}</span>
      </Row>
    )),
    ...(reviews > 0
      ? [
          <Row key="reviews" icon={ListChecks} hue={1} href={hrefTo('reviews')} title={reviewWords.open(reviews)}>
            <span className="small muted">{t.aboutReviews}</span>
          </Row>,
        ]
      : []),
  ];
  const drafted = asking.data?.filter(({ pendingApprovals }) => pendingApprovals.length > 0) ?? [];
  return (
    <div className="page narrow attention">
      <header className="page-header">
        <h1>{views.attention}</h1>
      </header>
      {params.refused && <Note tone="error">{refused}</Note>}
      <TapGuard layout={[rows.length, ...[...shares, ...drafted, ...unhandled].map(({ id }) => id)].join()}>
        {shares.toReversed().map((share) => (
          <ShareCard key={share.id} share={share} />
        ))}
        {rows.length > 0 && (
          <div className="card">
            <ul className="rows">{rows}</ul>
          </div>
        )}
        {drafted.map((run) => (
          <AskingRun key={run.id} run={run} />
        ))}
        {unhandled.slice(0, SHOWN).map((run) => (
          <UnhandledRun key={run.id} run={run} />
        ))}
      </TapGuard>
      {more > 0 && <p className="muted small">{t.more(more)}</p>}
      {failure ? (
        <Failure error={failure} onRetry={() => queryClient.refetchQueries({ type: 'active' })} />
      ) : (
        count === 0 && (isKnown ? <Empty icon={CircleCheck} title={t.nothing} hint={t.whatComes} /> : <Loading />)
      )}
    </div>
  );
}

interface RowProps {
  icon: LucideIcon;
  hue: number;
  href: string;
  title: string;
  children: ReactNode;
}

function Row({ icon: Icon, hue, href, title, children }: RowProps): ReactNode {
  return (
    <li>
      <a className="item-line" href={href}>
        <span className="category-icon" style={inHue(hue)}>
          <Icon />
        </span>
        <span>
          <bdi className="clip">{title}</bdi>
          {children}
        </span>
        <ChevronRight className="muted" />
      </a>
    </li>
  );
}
