import { useFormat, useWordsOf } from '../words/locale';
import { words } from './words';

/** Says an investment's gain or loss, and with `since` from when it is. */
export function useGain(currency: string): (amount: number, since?: string) => string {
  const t = useWordsOf(words);
  const format = useFormat();
  return (amount, since) => {
    const gained = t.gained(format.money(Math.abs(amount), currency), amount < 0);
    return since ? t.since(gained, format.day(since)) : gained;
  };
}
