import type { ItemFilter } from '#ledger/api';
import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { words } from '../../findings/words';
import { useFormat, useWords, useWordsOf } from '../../words/locale';

/** A card names its period and its book elsewhere. */
type Narrowing = Exclude<keyof ItemFilter, 'month' | 'startDate' | 'endDate' | 'book'>;

/** What a figure was narrowed to, so that a part is not taken for the whole. The compiler asks for every filter. */
export function FilterLine({ filter }: { filter: ItemFilter }): ReactNode {
  const t = useWords();
  const { without } = useWordsOf(words);
  const format = useFormat();
  const { type, category, keyword, search, account, tag, member, exclude, minAmount, maxAmount, currency } = filter;
  const inWords: Record<Narrowing, string | false | undefined> = {
    type: type && t.types[type],
    category,
    keyword: keyword && `“${keyword}”`,
    search: search && `“${search}”`,
    account,
    tag: tag && `#${tag}`,
    member,
    exclude: Boolean(exclude?.length) && without([exclude!].flat()),
    minAmount: minAmount !== undefined && `≥ ${format.number(minAmount)}`,
    maxAmount: maxAmount !== undefined && `≤ ${format.number(maxAmount)}`,
    currency,
  };
  const given = Object.values(inWords).filter(Boolean);
  return (
    given.length > 0 && (
      <p className="adjustment">
        <ListFilter />
        {t.cards.only(given.join(' · '))}
      </p>
    )
  );
}
