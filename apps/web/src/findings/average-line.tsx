import type { Average } from '#ledger/api';
import type { ReactNode } from 'react';
import { useFormat, useWordsOf } from '../words/locale';
import { usePeriodInWords } from './period-in-words';
import { words } from './words';

/** Of one currency, with the days that it is over. */
export function AverageLine({ average: { per, over, amounts } }: { average: Average }): ReactNode {
  const t = useWordsOf(words);
  const format = useFormat();
  const inWords = usePeriodInWords();
  return amounts.map(({ amount, currency }) => (
    <dl key={currency} className="totals-line">
      <div>
        <dt>{[t.average[per], over && inWords(over)].filter(Boolean).join(' · ')}</dt>
        <dd>{format.money(amount, currency)}</dd>
      </div>
    </dl>
  ));
}
