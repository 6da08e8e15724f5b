import { minorDigits } from './currencies.js';
import { MoneyError } from './money-error.js';

/** A JSON number holds any 15 digits exactly, so totals are exact up to here. */
export const MAX_SUM_MINOR = 10 ** 15;

/** The largest single amount: ten billion yuan or dollars. A thousand of them still add up exactly. */
export const MAX_AMOUNT_MINOR = 10 ** 12;

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?$/;

export function digitsOf(currency: string): number {
  const digits = minorDigits(currency);
  if (digits !== undefined) return digits;
  throw new MoneyError(
    'unknown_currency',
    `${currency} 不是 ISO 4217 货币代码（如 CNY、USD）。`,
    `${currency} is not an ISO 4217 currency code, such as CNY or USD.`,
  );
}

/** Major units to integer minor units, by digits and never by rounding. Keeps the sign. Throws `MoneyError`. */
export function toMinor(amount: number | string, currency: string): number {
  const digits = digitsOf(currency);
  const text = typeof amount === 'number' ? withoutExponent(amount) : amount.trim();
  const [, sign, whole, fraction = ''] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) {
    throw new MoneyError('not_a_number', `金额“${amount}”不是数字。`, `The amount "${amount}" is not a number.`);
  }
  if (/[1-9]/.test(fraction.slice(digits))) throw tooPrecise(amount, currency, digits);
  const minor = Number(whole + fraction.slice(0, digits).padEnd(digits, '0'));
  if (minor > MAX_AMOUNT_MINOR) {
    const most = `${(MAX_AMOUNT_MINOR / 10 ** digits).toLocaleString('en')} ${currency}`;
    throw new MoneyError('too_large', `单笔金额不能超过 ${most}。`, `An amount can be at most ${most}.`);
  }
  return sign === '-' && minor > 0 ? -minor : minor;
}

/** Minor units to the number that prints as the exact amount. Throws `MoneyError` past `MAX_SUM_MINOR`. */
export function toMajor(minor: number, currency: string): number {
  if (Math.abs(minor) > MAX_SUM_MINOR) {
    throw new MoneyError(
      'too_large',
      `${currency} 合计过大，无法精确表示，请缩小范围。`,
      `The ${currency} total is too large to state exactly. Ask for a shorter period.`,
    );
  }
  return minor / 10 ** digitsOf(currency);
}

function withoutExponent(amount: number): string {
  const text = String(amount);
  return text.includes('e') ? amount.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 17 }) : text;
}

function tooPrecise(amount: number | string, currency: string, digits: number): MoneyError {
  const [chinese, english] =
    digits === 0 ? ['没有小数', 'has no decimals'] : [`最多 ${digits} 位小数`, `has at most ${digits} decimals`];
  return new MoneyError(
    'too_precise',
    `${currency} ${chinese}，无法精确记录 ${amount}。`,
    `${currency} ${english}, so ${amount} cannot be kept exactly.`,
  );
}
