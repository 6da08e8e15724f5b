import type { ReactNode } from 'react';
import { useFormat } from '../words/locale';
import { Bar } from './budget-bar';
import { hueOf, inHue } from './category-look';
import type { Share } from './spending';

const SHOWN = 5;

/** The largest categories, each against the largest of all. */
export function ShareBars({ shares, currency }: { shares: Share[]; currency: string }): ReactNode {
  const format = useFormat();
  return (
    <ul className="share-bars">
      {shares.slice(0, SHOWN).map(({ category, amount }) => (
        <li key={category} style={inHue(hueOf(category))}>
          <span className="spread">
            <span className="clip">{category}</span>
            <span className="figure">{format.money(amount, currency)}</span>
          </span>
          <Bar share={amount / shares[0]!.amount} />
        </li>
      ))}
    </ul>
  );
}
