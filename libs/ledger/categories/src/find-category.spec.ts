import { DEFAULT_CATEGORIES } from './default-categories.js';
import { categoryNamed, findCategory, incomeCategoryOf, spendingCategoryOf } from './find-category.js';
import { LOOSE_WORDS, WORDS } from './words.js';

test.each([
  ['黄焖鸡', 'food'],
  ['鸡毛掸子', undefined],
  ['电饭煲', 'shopping'],
  ['rice cooker', 'shopping'],
  ['猫粮', 'pets'],
  ['gas', 'transport'],
  ['Gas bill', 'utilities'],
  ['two sandwiches', 'food'],
])('the note %s points to %s', (note, key) => {
  expect(findCategory(note)?.category.key).toBe(key);
});

test.each([
  ['UBER EATS 8005928996', 'food'],
  ['UBER *TRIP', 'transport'],
  ['肯德基(火车站店)', 'food'],
  ['BARCLAYS', undefined],
  ['HOME DEPOT', undefined],
  ['北京字节跳动公司', undefined],
])('spending at %s points to %s', (words, key) => {
  expect(spendingCategoryOf(words)).toBe(key);
});

test('income is told only by words for income', () => {
  expect(['ACME PAYROLL', 'Apple Pay', 'Starbucks'].map(incomeCategoryOf)).toEqual(['salary', undefined, undefined]);
});

test('a name is found whole', () => {
  expect(['Dining', '交通', '火锅'].map((name) => categoryNamed(name)?.key)).toEqual(['food', 'transport', undefined]);
});

test('each word stands once, under a category that exists', () => {
  const keys = DEFAULT_CATEGORIES.map(({ key }) => key);
  expect(keys).toEqual(expect.arrayContaining(Object.keys({ ...WORDS, ...LOOSE_WORDS })));
  const words = [
    ...DEFAULT_CATEGORIES.flatMap(({ chinese, aliases }) => [chinese, ...aliases]),
    ...[WORDS, LOOSE_WORDS].flatMap((table) => Object.values(table).join(' ').replaceAll('\n', ' ').match(/\S+/g)!),
  ];
  expect(words.filter((word, index) => words.indexOf(word) !== index)).toEqual([]);
});
