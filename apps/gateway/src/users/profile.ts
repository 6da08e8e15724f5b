import * as iso4217 from 'dinero.js/currencies';

/** ISO 4217 has replaced the last three, but users' profiles still hold them. */
const CURRENCIES = new Set([...Object.keys(iso4217), 'ANG', 'SLL', 'ZWL']);

export const isCurrency = (code: unknown): boolean => typeof code === 'string' && CURRENCIES.has(code);

export function isLocale(tag: unknown): boolean {
  try {
    return typeof tag === 'string' && tag.length <= 35 && /^[a-z]{2,3}\b/i.test(tag) && Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}
