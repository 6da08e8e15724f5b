import { digest } from './digest.js';

test('a digest ignores the order of keys, and nothing else', () => {
  expect(digest({ a: 1, b: [{ c: 2, d: 3 }] })).toBe(digest({ b: [{ d: 3, c: 2 }], a: 1 }));
  expect(new Set([[1, 2], [2, 1], ['1', 2], { 0: 1, 1: 2 }, null].map(digest)).size).toBe(5);
});
