import fc from 'fast-check';
import { excessOf, excessOfText } from './bounds.js';

const nested = (depth: number): unknown => (depth === 0 ? 1 : { a: nested(depth - 1) });
const wide = (keys: number) => Object.fromEntries(Array.from({ length: keys }, (_, n) => [`k${n}`, 1]));

test.each([
  ['depth', nested(32), nested(33), '32 deep'],
  ['keys', [wide(1000)], [wide(1001)], '1000 keys'],
  ['values', Array(49_999).fill(0), Array(50).fill(wide(1000)), '50000 values'],
])('JSON has a limit on its %s, which the refusal names', (_name, within, past, words) => {
  expect(excessOf(within)).toBeNull();
  expect(excessOf(past)).toContain(words);
  expect(excessOfText(JSON.stringify(within, null, 1))).toBeNull();
  expect(excessOfText(JSON.stringify(past))).toContain(words);
});

test('text and parsed JSON are judged alike, whatever their strings hold', () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\[]{}:, 好') });
  const buried = fc
    .tuple(fc.oneof(fc.jsonValue(), tricky), fc.array(tricky, { minLength: 28, maxLength: 34 }))
    .map(([inner, keys]) => keys.reduce<unknown>((value, key) => ({ [key]: value }), inner));
  const agree = fc.property(buried, (json) => {
    expect(excessOfText(Buffer.from(JSON.stringify(json)).toString('latin1'))).toBe(excessOf(json));
  });
  fc.assert(agree, { seed: 1 });
});
