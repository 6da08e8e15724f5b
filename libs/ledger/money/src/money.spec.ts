import fc from 'fast-check';
import {
  CURRENCIES,
  digitsOf,
  formatMoney,
  isCurrency,
  MAX_AMOUNT_MINOR,
  MAX_SUM_MINOR,
  toMajor,
  toMinor,
} from './index.js';

const seeded = { seed: 4217, numRuns: 2000 };
const currencies = fc.constantFrom(...CURRENCIES);

describe('toMinor', () => {
  it.each([
    [9.95, 'CNY', 995],
    [1.15, 'USD', 115],
    ['1234567.890', 'EUR', 123456789],
    ['-.5', 'EUR', -50],
    ['-0.00', 'EUR', 0],
    [1200, 'JPY', 1200],
    [1.234, 'KWD', 1234],
    [1.234, 'IQD', 1234],
    [1.25, 'IDR', 125],
    [1.25, 'MGA', 125],
    [1.2345, 'CLF', 12345],
  ])('reads %s %s as %i', (amount, currency, minor) => expect(toMinor(amount, currency)).toBe(minor));

  it.each([
    [1.005, 'CNY', 'too_precise'],
    [0.1 + 0.2, 'CNY', 'too_precise'],
    [1e-7, 'CNY', 'too_precise'],
    [10.5, 'JPY', 'too_precise'],
    [1e21, 'CNY', 'too_large'],
    ['10000000000.01', 'CNY', 'too_large'],
    [NaN, 'CNY', 'not_a_number'],
    [Infinity, 'CNY', 'not_a_number'],
    ['', 'CNY', 'not_a_number'],
    ['1,5', 'CNY', 'not_a_number'],
    [1, 'XYZ', 'unknown_currency'],
  ])('refuses %s %s as %s', (amount, currency, fault) => {
    expect(() => toMinor(amount, currency)).toThrow(expect.objectContaining({ fault }));
  });

  it('gives back any amount that went through JSON', () => {
    const amounts = fc.integer({ min: -MAX_AMOUNT_MINOR, max: MAX_AMOUNT_MINOR });
    fc.assert(
      fc.property(amounts, currencies, (minor, currency) => {
        expect(toMinor(JSON.parse(JSON.stringify(toMajor(minor, currency))), currency)).toBe(minor);
      }),
      seeded,
    );
  });
});

describe('toMajor', () => {
  it('prints every digit of any total', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: MAX_SUM_MINOR }), currencies, (minor, currency) => {
        const [whole, fraction = ''] = String(toMajor(minor, currency)).split('.');
        expect(BigInt(whole + fraction.padEnd(digitsOf(currency), '0'))).toBe(BigInt(minor));
      }),
      seeded,
    );
  });

  it('refuses a total that it could not print exactly', () => {
    expect(() => toMajor(MAX_SUM_MINOR + 1, 'CNY')).toThrow('too large');
  });
});

it('knows currencies, and nothing else', () => {
  expect(['CNY', 'XCG', 'ZWG', 'cny', 'XXX', 'constructor', 7].filter(isCurrency)).toEqual(['CNY', 'XCG', 'ZWG']);
});

it.each([
  [3500, 'CNY', 'zh-CN', '¥35'],
  [3550, 'CNY', 'zh-CN', '¥35.50'],
  [1200, 'USD', 'zh-CN', 'US$12'],
  [-123456789, 'USD', 'en-US', '-$1,234,567.89'],
  [1200, 'JPY', 'zh-CN', 'JP¥1,200'],
  [1234, 'IQD', 'en', 'IQD\u00a01.234'],
])('formats %i %s for %s as %s', (minor, currency, locale, text) => {
  expect(formatMoney(minor, currency, locale)).toBe(text);
});
