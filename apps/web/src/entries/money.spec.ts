import fc from 'fast-check';
import { formatFor } from '../words/format';
import { currencyMeant, foreignSign, parseAmount, waysToRead } from './parse-amount';
import { folded, savedOf, sharesOf, spendingByCategory, sumOf } from './spending';

test.each([
  ['35', 35],
  [' ¥35.5 ', 35.5],
  ['３５。５元', 35.5],
  ['.5', 0.5],
  ['1,234', 1234],
  ['12,5', 12.5],
  ['1.234,50 €', 1234.5],
  ['1,23,456.70', 123456.7],
])('reads the amount %j', (typed, amount) => expect(parseAmount(typed)).toBe(amount));

test.each(['', '0', '-5', '1e3', '1.2.3', '1,2345', '0,125', '12 apples', '12 50'])('refuses the amount %j', (typed) =>
  expect(parseAmount(typed)).toBeNull(),
);

test('a rate with one comma before three digits can be read in two ways, and no other can', () => {
  expect(['1,085', '$1,085', '１，０８５'].map(waysToRead)).toEqual(Array(3).fill(['1.085', '1085']));
  expect(['1.085', '1085', '1,08', '1,085.5', '1,085,000', '0.1,085'].map(waysToRead)).toEqual(Array(6).fill(null));
});

test('reads back any amount with cents, as several locales write it', () => {
  const locales = fc.constantFrom('en-US', 'zh-CN', 'de-DE', 'fr-FR', 'en-IN');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e11 }), locales, (cents, locale) => {
      expect(parseAmount((cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 }))).toBe(cents / 100);
    }),
    { seed: 1 },
  );
});

test('never rounds an amount that a browser would show with fewer decimals', () => {
  const { money } = formatFor('en-US');
  expect([money(12, 'USD'), money(900, 'JPY'), money(1.234, 'IQD')]).toEqual(['$12.00', '¥900', 'IQD\u00a01.234']);
});

test('takes refunds off exactly, and keeps currencies apart', () => {
  const sum = (category, type, amount, currency = 'USD') => ({ category, type, amount, currency });
  const byCategory = [
    sum('Food', 'expense', 0.3),
    sum('Food', 'refund', 0.2),
    sum('Taxi', 'expense', 0.3),
    sum('Taxi', 'expense', 900, 'JPY'),
    sum('Salary', 'income', 50),
    sum('Savings', 'transfer', 50),
  ];
  expect(spendingByCategory({ byCategory }, 'USD')).toEqual([
    { name: 'Taxi', amount: 0.3, count: 1 },
    { name: 'Food', amount: 0.1, count: 1 },
  ]);
  expect(savedOf({ income: 0.3, spent: 0.1 })).toBe(0.2);
});

test('a breakdown adds up to its total, however many rows it has and whatever their signs', () => {
  const parts = fc.array(fc.tuple(fc.string({ maxLength: 2 }), fc.integer({ min: -1e9, max: 1e9 })), { maxLength: 30 });
  fc.assert(
    fc.property(parts, fc.integer({ min: 2, max: 8 }), (inCents, most) => {
      const rows = folded(sharesOf(inCents.map(([name, cents]) => [name, cents / 100])), most);
      expect(rows.length).toBeLessThanOrEqual(most);
      expect(sumOf(rows.map(({ amount }) => amount))).toBe(inCents.reduce((sum, [, cents]) => sum + cents, 0) / 100);
    }),
    { seed: 1 },
  );
});

test('a typed sign chooses its currency where it can mean only one, and is never passed over', () => {
  expect([currencyMeant('€12', 'USD'), currencyMeant('$12', 'CAD'), currencyMeant('¥12', 'USD')]).toEqual([
    'EUR',
    'CAD',
    'USD',
  ]);
  expect([foreignSign('¥12', 'USD'), foreignSign('12元', 'CNY'), foreignSign('$12', 'CAD')]).toEqual([
    '¥',
    undefined,
    undefined,
  ]);
});
