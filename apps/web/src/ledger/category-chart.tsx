import type { ReactNode } from 'react';
import { hueOf, inHue } from '../entries/category-look';
import type { Share } from '../entries/spending';
import { colourOf } from '../settings/theme';
import { useFormat, useWords } from '../words/locale';
import { faded, useChart } from './use-chart';

interface Props {
  shares: Share[];
  currency: string;
  chosen?: string;
  onChoose(category: string | undefined): void;
}

export function CategoryChart({ shares, currency, chosen, onChoose }: Props): ReactNode {
  const { ledger: t } = useWords();
  const format = useFormat();
  const toggle = (category: string): void => onChoose(category === chosen ? undefined : category);
  const canvas = useChart<'doughnut'>(
    () => {
      const colours = shares.map(({ category }) => colourOf(`--hue-${hueOf(category)}`));
      return {
        type: 'doughnut',
        data: {
          labels: shares.map(({ category }) => category),
          datasets: [
            {
              data: shares.map(({ amount }) => amount),
              backgroundColor: colours.map((colour, n) =>
                chosen && shares[n]!.category !== chosen ? faded(colour) : colour,
              ),
              hoverBackgroundColor: colours,
              borderColor: colourOf('--surface'),
              hoverBorderColor: colourOf('--surface'),
              borderRadius: 4,
            },
          ],
        },
        options: {
          cutout: '70%',
          plugins: { tooltip: { callbacks: { label: ({ parsed }) => format.money(parsed, currency) } } },
        },
      };
    },
    (index) => toggle(shares[index]!.category),
  );
  const named = shares.find(({ category }) => category === chosen) ?? shares[0];
  return (
    <div className="category-chart">
      {/* The list beside it says the same, and does the same for a keyboard. */}
      <div className="ring" aria-hidden>
        <p>
          {named && <strong>{format.percent(named.share)}</strong>}
          <span className="clip muted small">{named?.category ?? t.nothingSpent}</span>
        </p>
        <canvas ref={canvas} />
      </div>
      <ul>
        {shares.map(({ category, amount, share }) => (
          <li key={category}>
            <button style={inHue(hueOf(category))} aria-pressed={category === chosen} onClick={() => toggle(category)}>
              <span className="clip">{category}</span>
              <span className="muted small figure">{format.percent(share)}</span>
              <span className="figure">{format.money(amount, currency)}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
