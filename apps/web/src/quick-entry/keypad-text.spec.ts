import fc from 'fast-check';
import { type Key, KEYS, press, totalOf } from './keypad-text';

const typed = (keys: Key[], decimals = 2): string => keys.reduce((text: string, key) => press(text, key, decimals), '');

test.each([
  ['. 5', '0.5'],
  ['0 00 7', '7'],
  ['1 . 2 . 3 4', '1.23'],
  ['+ 4 + + 00 2 back 3', '4+3'],
])('the keys %s show %s', (keys, shown) => expect(typed(keys.split(' ') as Key[])).toBe(shown));

test('a currency with no decimals takes no point', () => expect(typed(['5', '.', '00'], 0)).toBe('500'));

test('text that is not all amounts of this currency has no total', () => {
  for (const text of ['', '12+x', '3-1', '€5']) expect(totalOf(text, 'USD')).toBeNull();
});

test('any keys add up, to the cent, to what they show', () => {
  const addsUp = fc.property(fc.array(fc.constantFrom(...KEYS), { maxLength: 80, size: 'max' }), (keys) => {
    const text = typed(keys);
    const cents = text.split('+').reduce((sum, term) => sum + Math.round(Number(term) * 100), 0);
    expect(totalOf(text, 'USD')).toBe(cents > 0 ? cents / 100 : null);
  });
  fc.assert(addsUp, { seed: 22, numRuns: 500 });
});
