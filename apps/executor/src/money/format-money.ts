import { digitsOf, toMajor } from './amounts.js';

/** For people to read: ¥35, ¥35.50, US$1,200. A whole amount has no decimals. */
export function formatMoney(minor: number, currency: string, locale: string): string {
  const major = toMajor(minor, currency);
  const digits = Number.isInteger(major) ? 0 : digitsOf(currency);
  return major.toLocaleString(locale, {
    style: 'currency',
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
