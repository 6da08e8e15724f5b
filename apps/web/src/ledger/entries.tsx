import { BookOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBook } from '../books/books';
import { FirstSteps } from '../books/first-steps';
import { ShowMore, useItemPages } from '../entries/item-pages';
import { Button } from '../ui/button';
import { Empty, Loaded } from '../ui/states';
import { useWords } from '../words/locale';
import { FilterBar } from './filter-bar';
import { type Filters, isNarrowed, itemFilterOf, NO_NARROWING } from './filters';
import { ItemTable } from './item-table';

interface Props {
  filters: Filters;
  onChange(change: Partial<Filters>): void;
  onAdd(): void;
}

export function Entries({ filters, onChange, onAdd }: Props): ReactNode {
  const t = useWords();
  const pages = useItemPages('list_items', { ...itemFilterOf(filters), sort: filters.sort });
  return (
    <section className="card entries" aria-label={t.ledger.entries} aria-busy={pages.isPlaceholderData}>
      <FilterBar filters={filters} total={pages.data?.total} onChange={onChange} />
      <Loaded query={pages}>
        {({ items }) =>
          items.length > 0 ? (
            <ItemTable items={items} byDay={!filters.sort} filter={itemFilterOf(filters)} />
          ) : (
            <NoEntries filters={filters} onChange={onChange} onAdd={onAdd} />
          )
        }
      </Loaded>
      <ShowMore pages={pages} />
    </section>
  );
}

function NoEntries({ filters, onChange, onAdd }: Props): ReactNode {
  const { ledger: t, item } = useWords();
  const { canWrite } = useBook();
  const widen = filters.period !== 'all' && (
    <Button onClick={() => onChange({ period: 'all', step: undefined })}>{t.lookInAllTime}</Button>
  );
  return isNarrowed(filters) ? (
    <Empty icon={SearchX} title={t.noMatch}>
      <Button onClick={() => onChange(NO_NARROWING)}>{t.clearFilters}</Button>
      {widen}
    </Empty>
  ) : (
    <>
      <FirstSteps />
      <Empty icon={BookOpen} title={t.empty} hint={t.emptyHint}>
        {canWrite && (
          <Button kind="primary" onClick={onAdd}>
            {item.add}
          </Button>
        )}
        {widen}
      </Empty>
    </>
  );
}
