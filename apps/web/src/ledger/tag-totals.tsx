import type { TagTotal } from '#ledger/api';
import type { ReactNode } from 'react';
import { ALL_IN_ONE } from '../currencies/in-currency';
import { hrefTo } from '../shell/route';
import { useFormat, useWords } from '../words/locale';

/** What each tag cost in the period. A trip may outlast the period and span currencies, so its link shows all of it. */
export function TagTotals({ tags }: { tags: TagTotal[] }): ReactNode {
  const t = useWords();
  const format = useFormat();
  if (tags.length === 0) return null;
  return (
    <section className="card" aria-label={t.ledger.byTag}>
      <header>
        <h2>{t.ledger.byTag}</h2>
      </header>
      <ul className="rows">
        {tags.map(({ tag, count, spent, currency }) => (
          <li key={tag}>
            <a className="spread" href={hrefTo('ledger', { period: 'all', tag, shown: ALL_IN_ONE })}>
              <span className="clip apart">#{tag}</span>
              <span className="muted small figure">{t.entries(count)}</span>
              <span className="figure">{format.money(spent, currency)}</span>
            </a>
          </li>
        ))}
      </ul>
      <p className="muted small">{t.ledger.aboutTags}</p>
    </section>
  );
}
