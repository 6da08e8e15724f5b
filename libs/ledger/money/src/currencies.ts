import * as iso4217 from 'dinero.js/currencies';

/** ISO 4217 has replaced these, but users' profiles and old bills still hold them. */
const WITHDRAWN = ['ANG', 'SLL', 'ZWL'].map((code) => ({ code, base: 10, exponent: 2 }));

// The package counts the ariary and the ouguiya in fifths, as their coins do. ISO 4217 gives both two decimals.
const DIGITS = new Map<string, number>(
  [...WITHDRAWN, ...Object.values(iso4217)].map(({ code, base, exponent }) => [code, base === 10 ? exponent : 2]),
);

export const CURRENCIES: readonly string[] = [...DIGITS.keys()];

/** True for an upper-case ISO 4217 code that has a minor unit, which metals and test codes do not. */
export const isCurrency = (code: unknown): code is string => typeof code === 'string' && DIGITS.has(code);

/** The currency's decimals by ISO 4217. `Intl` reports fewer for some, such as IDR and IQD. */
export const minorDigits = (currency: string): number | undefined => DIGITS.get(currency);
