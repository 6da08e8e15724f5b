import { isISO4217CurrencyCode } from 'class-validator';

export function isLocale(tag: unknown): boolean {
  try {
    return typeof tag === 'string' && tag.length <= 35 && /^[a-z]{2,3}\b/i.test(tag) && Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}

export const isCurrency = (code: unknown): boolean =>
  typeof code === 'string' && /^[A-Z]{3}$/.test(code) && isISO4217CurrencyCode(code);
