import type { ResultOf, ToolName } from '#ledger/api';
import { CalendarCheck, FilePen, Library } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ToolCall } from '../../api/types';
import { useBook } from '../../books/books';
import { useFormat, useWords, useWordsOf } from '../../words/locale';
import { words } from './words';

export interface CardProps<Name extends ToolName> {
  call: ToolCall;
  result: ResultOf<Name>;
}

interface Props {
  call: ToolCall;
  heading: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Card({ call, heading, actions, className = '', children }: Props): ReactNode {
  const { edited } = useWordsOf(words);
  return (
    <div className={`card call ${className}`} data-tool={call.name}>
      <header>
        {heading}
        <span className="actions">{actions}</span>
      </header>
      {children}
      <Adjustments call={call} />
      {call.proposedArgs && (
        <p className="adjustment">
          <FilePen />
          {edited}
        </p>
      )}
      <OtherBook />
    </div>
  );
}

/** Names the call's book, where that is not the one in use. */
function OtherBook(): ReactNode {
  const { books: t } = useWords();
  const { book } = useBook();
  return (
    book &&
    !book.inUse && (
      <p className="adjustment">
        <Library />
        {t.into(book.name)}
      </p>
    )
  );
}

/** The dates that were taken from the user's own words, and what the model had said. */
function Adjustments({ call }: { call: ToolCall }): ReactNode {
  const { cards: t } = useWords();
  const format = useFormat();
  const shown = (value: string): string =>
    /^\d{4}-(0[1-9]|1[0-2])$/.test(value) ? format.month(value) : isDay(value) ? format.day(value) : value;
  return [...new Set(call.adjustments.map(({ phrase }) => phrase))].map((phrase) => {
    const own = call.adjustments.filter((adjustment) => adjustment.phrase === phrase);
    const [from, to] = (['from', 'to'] as const).map((end) =>
      [...new Set(own.flatMap((adjustment) => adjustment[end] ?? []))].map(shown).join(' – '),
    );
    return (
      <p key={phrase} className="adjustment">
        <CalendarCheck />
        {t.adjusted(phrase, to || t.noDate, from)}
      </p>
    );
  });
}

/** What a model wrote may be no date at all. */
const isDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
