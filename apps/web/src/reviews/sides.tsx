import './reviews.css';
import type { Side } from '#ledger/api';
import type { ReactNode } from 'react';
import { useFormat, useWords } from '../words/locale';

/** What each source says of a payment. Its text is never cut short, since that is how two sides are told apart. */
export function Sides({ sides }: { sides: Side[] }): ReactNode {
  return (
    <ul className="sides">
      {sides.map((side, index) => (
        <SideLine key={index} side={side} />
      ))}
    </ul>
  );
}

function SideLine({ side }: { side: Side }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const { from, text, date, amount, currency, isIncoming, account, otherAccount, row } = side;
  const ends = [account ?? t.reviews.noAccount, otherAccount].filter(Boolean).join(isIncoming ? ' ← ' : ' → ');
  return (
    <li>
      <bdi>{text}</bdi>
      <span className={isIncoming ? 'amount income' : 'amount'}>
        {format.money(isIncoming ? amount : -amount, currency, 'always')}
      </span>
      <span className="muted small across">
        {format.day(date)} · <bdi>{ends}</bdi> · {row ? t.bills.row(row) : t.reviews.sources[from]}
      </span>
    </li>
  );
}
