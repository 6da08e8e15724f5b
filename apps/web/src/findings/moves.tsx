import './findings.css';
import type { Move } from '#ledger/api';
import type { ReactNode } from 'react';
import { useFormat, useWordsOf } from '../words/locale';
import { words } from './words';

/** What differs most from the period compared with. */
export function Moves({ moves }: { moves: Move[] }): ReactNode {
  const t = useWordsOf(words);
  const format = useFormat();
  return (
    <table className="moves" aria-label={t.moved}>
      <thead>
        <tr className="muted small">
          <th>
            <span className="unseen">{t.moved}</span>
          </th>
          <th>{t.before}</th>
          <th>{t.change}</th>
        </tr>
      </thead>
      <tbody>
        {moves.map(({ name, currency, before, difference }, index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td className="muted">{format.money(before, currency)}</td>
            <td>{format.money(difference, currency, 'always')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
