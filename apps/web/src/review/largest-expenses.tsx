import type { ReactNode } from 'react';
import { Amount, ItemLine } from '../entries/item-line';
import { useRead } from '../entries/queries';
import { words } from '../findings/words';
import { rangeOf } from '../ledger/period';
import { hrefTo } from '../shell/route';
import { Loaded } from '../ui/states';
import { useFormat, useWords, useWordsOf } from '../words/locale';

const SHOWN = 5;

/** Ranked by the user's own share: of one currency, or else of all. */
export function LargestExpenses({ year, currency }: { year: string; currency?: string }): ReactNode {
  const { review: t } = useWords();
  const { yourShare } = useWordsOf(words);
  const format = useFormat();
  const filter = { type: 'expense', sort: 'largest', currency } as const;
  const query = useRead('list_items', { ...rangeOf(year), ...filter, pageSize: SHOWN });
  if (query.data?.total === 0) return null;
  return (
    <section className="card" aria-label={t.largest}>
      <header>
        <h2>{t.largest}</h2>
      </header>
      <Loaded query={query}>
        {({ items, total }) => (
          <>
            {items.map((item) => (
              <ItemLine
                key={item.id}
                item={item}
                figure={
                  item.cost && (
                    <span className="two-figures">
                      <Amount item={item} />
                      <span className="muted small figure">
                        {yourShare(format.money(item.cost.amount, item.cost.currency))}
                      </span>
                    </span>
                  )
                }
              />
            ))}
            {total > items.length && (
              <a className="small" href={hrefTo('ledger', { period: year, ...filter })}>
                {t.seeAll(total)}
              </a>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}
