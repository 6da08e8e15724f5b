import { digitsOf, toMajor } from './amounts.js';

/** Making a formatter costs far more than using one. Locales are users' own, so only so many are kept. */
const MAX_FORMATS = 500;
const formats = new Map<string, Intl.NumberFormat>();

/** For people to read: ¥35, ¥35.50, US$1,200. A whole amount has no decimals. */
export function formatMoney(minor: number, currency: string, locale: string): string {
  const major = toMajor(minor, currency);
  return formatOf(locale, currency, Number.isInteger(major) ? 0 : digitsOf(currency)).format(major);
}

function formatOf(locale: string, currency: string, digits: number): Intl.NumberFormat {
  const key = `${locale} ${currency} ${digits}`;
  if (!formats.has(key)) {
    if (formats.size === MAX_FORMATS) formats.clear();
    const decimals = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    formats.set(key, new Intl.NumberFormat(locale, { style: 'currency', currency, ...decimals }));
  }
  return formats.get(key)!;
}
