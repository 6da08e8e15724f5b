import type { GetSummaryArgs, Grouping } from '#ledger/api';
import type { ComponentProps, ReactNode } from 'react';
import { useBook } from '../books/books';
import { inCurrency } from '../currencies/in-currency';
import { useRead } from '../entries/queries';
import { AverageLine } from '../findings/average-line';
import { Moves } from '../findings/moves';
import { Ranking } from '../findings/ranking';
import { words as findings } from '../findings/words';
import { hrefTo } from '../shell/route';
import { Choice, Field } from '../ui/field';
import { Loaded } from '../ui/states';
import { useWordsOf } from '../words/locale';
import { type Filters, GROUPINGS } from './filters';
import { words } from './words';

/** The filter that shows a group's entries. */
const NARROWS: Partial<Record<Grouping, keyof Filters>> = {
  merchant: 'search',
  category: 'category',
  account: 'account',
  member: 'member',
  tag: 'tag',
};

interface Props {
  filters: Filters;
  /** Those of the totals beside it. */
  args: GetSummaryArgs;
  shown: string;
  onChange(change: Partial<Filters>): void;
}

/** The selected entries by a group of the user's choice, in all or on average, and the groups that moved most. */
export function Breakdown({ filters, args, shown, onChange }: Props): ReactNode {
  const { by = 'merchant', per } = filters;
  const [t, found] = [useWordsOf(words), useWordsOf(findings)];
  const { isShared } = useBook();
  const query = useRead('get_summary', { ...args, groupBy: by, average: per });
  const offered = GROUPINGS.filter((one) => isShared || one === by || (one !== 'owner' && one !== 'member'));
  const narrowed = NARROWS[by];
  const linkOf = (name: string): ComponentProps<'a'> => ({
    href: hrefTo('ledger', { ...filters, [narrowed!]: name }),
    onClick: () => onChange({ [narrowed!]: name }),
  });
  return (
    <section className="card" aria-label={t.breakdown} aria-busy={query.isPlaceholderData}>
      <header>
        <h2>{t.breakdown}</h2>
      </header>
      <div className="breakdown-choices">
        <Field label={t.groupBy}>
          <Choice<string>
            value={by}
            options={Object.fromEntries(offered.map((one) => [one, found.by[one]]))}
            onChange={(chosen) => onChange({ by: chosen as Grouping })}
          />
        </Field>
        <Field label={t.figure}>
          <Choice
            value={per ?? ''}
            options={{ '': t.total, ...t.per }}
            onChange={(chosen) => onChange({ per: chosen || undefined })}
          />
        </Field>
      </div>
      <Loaded query={query}>
        {(summary) => {
          const { byGroup, average, moved } = inCurrency(summary, shown);
          return (
            <>
              {average && <AverageLine average={average} />}
              <Ranking rows={byGroup} linkOf={narrowed && !query.isPlaceholderData ? linkOf : undefined} />
              {moved.length > 0 && summary.comparison!.count > 0 && (
                <>
                  <h3 className="small">{found.moved}</h3>
                  <Moves moves={moved} />
                </>
              )}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}
