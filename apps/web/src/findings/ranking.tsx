import './findings.css';
import type { GroupTotal } from '#ledger/api';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Bar } from '../entries/budget-bar';
import { Button } from '../ui/button';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { words } from './words';

interface Props {
  /** Of one currency. */
  rows: GroupTotal[];
  most?: number;
  /** The link to a group's entries. */
  linkOf?(name: string): ComponentProps<'a'>;
}

/** A bar for each group's average, or else its total. */
export function Ranking({ rows, most = 8, linkOf }: Props): ReactNode {
  const { entries } = useWords();
  const t = useWordsOf(words);
  const format = useFormat();
  const [showsAll, setShowsAll] = useState(false);
  const figureOf = ({ average, amount }: GroupTotal): number => average ?? amount;
  const shown = showsAll ? rows : rows.slice(0, most);
  const largest = Math.max(...shown.map(figureOf));
  return (
    <>
      <ul className="share-bars ranking">
        {shown.map((row, index) => (
          <li key={index}>
            <span className="spread">
              {linkOf && !row.isOther ? (
                <a className="clip" {...linkOf(row.name)}>
                  {row.name}
                </a>
              ) : (
                <span className="clip">{row.name}</span>
              )}
              <span className="muted small figure">{entries(row.count)}</span>
              <span className="figure">{format.money(figureOf(row), row.currency)}</span>
            </span>
            <Bar share={largest > 0 ? figureOf(row) / largest : 0} />
          </li>
        ))}
      </ul>
      {shown.length < rows.length && (
        <Button className="more" small onClick={() => setShowsAll(true)}>
          {t.showAll(rows.length)}
        </Button>
      )}
    </>
  );
}
