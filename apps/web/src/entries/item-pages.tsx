import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ArgsOf, ResultOf } from '#ledger/api';
import { callTool } from '../api/call-tool';
import { lastOfBook, useAreBooksRead, useBookId } from '../books/books';
import { Button } from '../ui/button';
import { useWords } from '../words/locale';

const PAGE_SIZE = 100;

type Listing = 'list_items' | 'list_account_items';

interface Listed<Name extends Listing> {
  items: ResultOf<Name>['items'][number][];
  total: number;
  firstPage: ResultOf<Name>;
}

/** A list of entries that grows by a page at a time, and follows the book. */
export function useItemPages<Name extends Listing>(
  name: Name,
  args: ArgsOf<Name>,
): UseInfiniteQueryResult<Listed<Name>> {
  const book = useBookId();
  return useInfiniteQuery({
    queryKey: ['ledger', book, 'pages', name, args],
    queryFn: ({ pageParam: pageNum, signal }) =>
      callTool(name, { book, ...args, pageNum, pageSize: PAGE_SIZE }, { signal }),
    enabled: useAreBooksRead(),
    initialPageParam: 1,
    getNextPageParam: ({ pageNum, total }) => (pageNum * PAGE_SIZE < total ? pageNum + 1 : null),
    placeholderData: lastOfBook(book),
    select: ({ pages }) => ({
      // An entry recorded between two pages pushes one of the first into the second.
      items: [...new Map(pages.flatMap((page) => page.items.map((item) => [item.id, item] as const))).values()],
      total: pages[0]!.total,
      firstPage: pages[0]!,
    }),
  });
}

/** Says how many of a list are not showing yet. */
export function ShowMore({ pages }: { pages: UseInfiniteQueryResult<Listed<Listing>> }): ReactNode {
  const t = useWords();
  const { data, hasNextPage, isFetchingNextPage, fetchNextPage } = pages;
  return (
    data &&
    hasNextPage && (
      <Button className="more" busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
        {t.showMoreOf(data.total - data.items.length)}
      </Button>
    )
  );
}
