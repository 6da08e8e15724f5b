import type { Total } from '#ledger/api';
import type { ReactNode } from 'react';
import { useMe } from '../session/me';
import { Segments } from '../ui/field';
import { useWords } from '../words/locale';
import { ALL_IN_ONE } from './in-currency';

/** One currency or all in one, where any is foreign. */
export function CurrencySwitch({
  totals,
  shown,
  onChange,
}: {
  totals: Total[];
  shown: string;
  onChange(shown: string): void;
}): ReactNode {
  const { rates: t } = useWords();
  const me = useMe();
  if (totals.every(({ currency }) => currency === me.currency)) return null;
  const options = {
    [ALL_IN_ONE]: t.allIn(me.currency),
    ...Object.fromEntries(totals.map(({ currency }) => [currency, currency])),
  };
  return <Segments<string> label={t.shownIn} value={shown} options={options} onChange={onChange} />;
}
