import { foreignSign, parseAmount } from '../entries/parse-amount';
import { sumOf } from '../entries/spending';

export const KEYS = ['1', '2', '3', 'back', '4', '5', '6', '+', '7', '8', '9', '.', '0', '00'] as const;

export type Key = (typeof KEYS)[number];

/** The ledger takes amounts up to ten thousand million. */
const MAX_WHOLE_DIGITS = 9;
export const MAX_TYPED = 60;

/** What stands in the field after a key. A key that would make it no amount, or no sum of amounts, does nothing. */
export function press(typed: string, key: Key, decimals: number): string {
  if (key === 'back') return typed.slice(0, -1);
  const last = typed.split('+').at(-1)!;
  if (typed.length + 2 > MAX_TYPED) return typed;
  if (key === '+') return parseAmount(last) ? `${typed}+` : typed;
  const fraction = decimals > 0 ? String.raw`(\.\d{0,${decimals}})?` : '';
  const term = (last + key).replace(/^0+(?=\d)/, '').replace(/^\./, '0.');
  const isAmount = new RegExp(String.raw`^\d{1,${MAX_WHOLE_DIGITS}}${fraction}$`).test(term);
  return isAmount ? typed.slice(0, typed.length - last.length) + term : typed;
}

/** What the field adds up to. Null unless all of it is read, since a keyboard can type anything. */
export function totalOf(typed: string, currency: string): number | null {
  const terms = typed
    .replace(/\+(0\.?0*)?$/, '')
    .split('+')
    .map(parseAmount);
  return terms.includes(null) || foreignSign(typed, currency) ? null : sumOf(terms as number[]);
}
