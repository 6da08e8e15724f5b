import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { BookOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { callTool } from '../api/call-tool';
import { refreshLedger } from '../entries/queries';
import { goTo } from '../shell/route';
import { Button } from '../ui/button';
import { Empty, Failure, Loading } from '../ui/states';
import { useWords } from '../words/locale';
import { FilterBar } from './filter-bar';
import { type Filters, isNarrowed, itemFilterOf, NO_NARROWING } from './filters';
import { ItemTable } from './item-table';

const PAGE_SIZE = 100;

interface Props {
  filters: Filters;
  onChange(change: Partial<Filters>): void;
  onAdd(): void;
}

export function Entries({ filters, onChange, onAdd }: Props): ReactNode {
  const t = useWords();
  const args = { ...itemFilterOf(filters), sort: filters.sort, pageSize: PAGE_SIZE };
  const { data, error, isPlaceholderData, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery({
    queryKey: ['ledger', 'pages', args],
    queryFn: ({ pageParam: pageNum, signal }) => callTool('list_items', { ...args, pageNum }, { signal }),
    initialPageParam: 1,
    getNextPageParam: ({ pageNum, total }) => (pageNum * PAGE_SIZE < total ? pageNum + 1 : null),
    placeholderData: keepPreviousData,
  });
  // An entry recorded between two pages pushes one of the first into the second.
  const items = [...new Map(data?.pages.flatMap((page) => page.items).map((item) => [item.id, item])).values()];
  return (
    <section className="card entries" aria-label={t.ledger.entries} aria-busy={isPlaceholderData}>
      <FilterBar filters={filters} total={data?.pages[0]!.total} onChange={onChange} />
      {items.length > 0 && <ItemTable items={items} byDay={!filters.sort} hasMore={hasNextPage} />}
      {error ? (
        <Failure error={error} onRetry={refreshLedger} />
      ) : !data ? (
        <Loading />
      ) : (
        items.length === 0 && <NoEntries filters={filters} onChange={onChange} onAdd={onAdd} />
      )}
      {hasNextPage && (
        <Button className="more" busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
          {t.showMore}
        </Button>
      )}
    </section>
  );
}

function NoEntries({ filters, onChange, onAdd }: Props): ReactNode {
  const { ledger: t, item, bills } = useWords();
  const widen = filters.period !== 'all' && (
    <Button onClick={() => onChange({ period: 'all', step: undefined })}>{t.lookInAllTime}</Button>
  );
  return isNarrowed(filters) ? (
    <Empty icon={SearchX} title={t.noMatch}>
      <Button onClick={() => onChange(NO_NARROWING)}>{t.clearFilters}</Button>
      {widen}
    </Empty>
  ) : (
    <Empty icon={BookOpen} title={t.empty} hint={t.emptyHint}>
      <Button kind="primary" onClick={onAdd}>
        {item.add}
      </Button>
      <Button onClick={() => goTo('bills')}>{bills.importTitle}</Button>
      {widen}
    </Empty>
  );
}
