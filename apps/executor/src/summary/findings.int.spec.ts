import fc from 'fast-check';
import { share, useLedger, type User } from '../testing/ledger-under-test.js';
import { addDays } from '../wording/period.js';
import { timesIn, unitsIn } from './averages.js';
import { weekdayOf } from './groups.js';

const { newUser } = useLedger();
const ENGLISH = { locale: 'en-US', currency: 'USD' };
const MARCH = { month: '2026-03' };
let ann: User;

const rows = (groups: any[], field = 'amount') => groups.map((group) => [group.name, group[field]]);

beforeAll(async () => {
  const members = ['Ann', 'Sam'].map((userName) => newUser({ ...ENGLISH, userName }));
  const book = await share(members[0]!, members.slice(1));
  const sam = members[1]!.in(book);
  ann = members[0]!.in(book);
  await ann.open({ Visa: 'card', House: { kind: 'bank', clear: ['owner'] }, Tom: 'person' });
  await sam.open({ Amex: 'card' });
  const shop = [
    { amount: 60, category: 'Food' },
    { amount: 40, category: 'Housing' },
    { amount: 50, account: 'Tom' },
  ];
  for (const [who, title, amount, date, more] of [
    [ann, 'Rent', 900, '2026-02-01', { category: 'Housing' }],
    [ann, 'Starbucks', 30, '2026-02-10', {}],
    [ann, 'Rent', 1000, '2026-03-01', { category: 'Housing', account: 'House' }],
    [ann, 'Starbucks', 5, '2026-03-02', { account: 'Visa', tags: ['Work'] }],
    [ann, 'STARBUCKS #1234 SEATTLE', 7, '2026-03-09', { account: 'Amex', tags: ['work'] }],
    [sam, 'Starbucks', 2, '2026-03-10', { type: 'refund' }],
    [sam, 'Costco', 150, '2026-03-07', { account: 'Amex', splits: shop }],
    [sam, 'Pay', 3000, '2026-03-05', { type: 'income', category: 'Salary' }],
    [ann, 'Repay', 99, '2026-03-05', { account: 'House', toAccount: 'Visa' }],
  ] as const)
    await who.add({ title, amount, date, ...more });
});

it.each([
  ['merchant', { Rent: 1000, Costco: 100, Starbucks: 10 }],
  ['account', { House: 1000, Amex: 107, Visa: 5, 'No account': -2 }],
  ['owner', { Joint: 1000, Sam: 105, Ann: 5 }],
  ['member', { Ann: 1012, Sam: 98 }],
  ['category', { Housing: 1040, Food: 70 }],
  ['tag', { 'No tag': 1098, Work: 12 }],
  ['weekday', { Monday: 12, Tuesday: -2, Saturday: 100, Sunday: 1000 }],
])('groups what was spent by %s', async (groupBy, expected) => {
  const { byGroup, totals, message } = await ann.ok('get_summary', { ...MARCH, groupBy });
  expect(rows(byGroup)).toEqual(Object.entries(expected));
  expect(totals).toMatchObject([{ spent: 1110 }]);
  expect(message).toContain(`By ${groupBy}: ${Object.keys(expected)[0]} $`);
});

it('groups income where that is asked for', async () => {
  const { byGroup } = await ann.ok('get_summary', { ...MARCH, groupBy: 'member', type: 'income' });
  expect(rows(byGroup)).toEqual([['Sam', 3000]]);
});

it.each([
  [['Housing'], 70, 6, 'without Housing'],
  [['住房', 'food'], 0, 1, 'without Housing, Food'],
  [['#WORK'], 1098, 5, 'without #WORK'],
  [['amex'], 1003, 5, 'without Amex'],
  [['starbucks', 'rent'], 100, 3, 'without "starbucks", "rent"'],
  [['.*'], 1110, 7, 'without ".*"'],
])('leaves out %j, from sums and lists alike', async (exclude, spent, count, words) => {
  const filter = { ...MARCH, exclude };
  expect(await ann.ok('get_summary', filter)).toMatchObject({
    totals: [{ spent }],
    count,
    message: expect.stringContaining(words),
  });
  expect(await ann.items(filter)).toHaveLength(count);
});

it('takes an empty exclude for no filter, so that it moves nothing', async () => {
  expect((await ann.call('move_items', { exclude: [], toCategory: 'Pets' })).code).toBe('invalid_arguments');
});

it.each([
  [{ ...MARCH, average: 'day' }, 74, { startDate: '2026-03-01', endDate: '2026-03-15', units: 15 }],
  [{ ...MARCH, average: 'month' }, 1110, { units: 1 }],
  [{ month: '2026-02', average: 'week' }, 232.5, { units: 4 }],
  [{ year: 2026, average: 'month' }, 1374.78, { startDate: '2026-02-01', endDate: '2026-03-15', units: 1.48 }],
  [{ keyword: 'costco', average: 'day' }, 2.33, { units: 43 }],
])('averages %j over the days that the book has been kept', async (args, amount, over) => {
  expect((await ann.ok('get_summary', args)).average).toMatchObject({ over, amounts: [{ currency: 'USD', amount }] });
});

it('averages per purchase, and each weekday over its own days', async () => {
  const perEntry = await ann.ok('get_summary', { ...MARCH, keyword: 'starbucks', average: 'entry' });
  expect(perEntry.message).toContain('On average $5 per entry');
  const { byGroup } = await ann.ok('get_summary', { ...MARCH, groupBy: 'weekday', average: 'day' });
  expect(rows(byGroup, 'average').flat()).toEqual(['Monday', 6, 'Tuesday', -1, 'Saturday', 50, 'Sunday', 333.33]);
  expect((await ann.ok('get_summary', { month: '2020-01', average: 'day' })).average.amounts).toEqual([]);
});

it('names what moved most, by category or by the group asked for', async () => {
  const compared = { ...MARCH, compareMonth: '2026-02' };
  expect((await ann.ok('get_summary', compared)).message).toContain('What moved most: Housing +$140, Food +$40');
  expect((await ann.ok('get_summary', { ...compared, groupBy: 'merchant' })).moved).toMatchObject([
    { name: 'Costco', amount: 100, before: 0, difference: 100 },
    { name: 'Rent', difference: 100 },
    { name: 'Starbucks', amount: 10, before: 30, difference: -20 },
  ]);
});

it('gathers the smallest groups in one row', async () => {
  const user = newUser(ENGLISH);
  await Promise.all(Array.from({ length: 53 }, (_, n) => user.add({ title: `Shop ${n}`, amount: n + 1 })));
  const { byGroup } = await user.ok('get_summary', { groupBy: 'merchant' });
  expect(byGroup.slice(49)).toMatchObject([{ amount: 4 }, { name: '3 more', amount: 6, count: 3, isOther: true }]);
});

describe('in several currencies', () => {
  let user: User;
  beforeAll(async () => {
    user = await newUser(ENGLISH).open({ Visa: 'card', Tom: 'person' });
    await user.ok('set_rate', { currency: 'JPY', to: 'USD', rate: 0.01, date: '2026-03-01' });
    const splits = [
      { amount: 50, category: 'Food' },
      { amount: 450, account: 'Tom' },
    ];
    await user.add({ title: 'Party', amount: 500, splits, tags: ['Japan'] });
    await user.add({ title: 'Shoes', amount: 80, tags: ['Japan'] });
    await user.add({ title: 'Hotel', amount: 30_000, currency: 'JPY', tags: ['japan'] });
    await user.add({ title: 'Train', amount: 90, currency: 'EUR', account: 'Visa', accountAmount: 99 });
    await user.add({ title: 'Tea', amount: 9000, currency: 'KRW', date: '2026-02-01' });
    await user.add({ title: 'Shoes', amount: 100, date: '2026-01-01' });
  });

  it('spells a tag in one way', async () => {
    expect((await user.ok('get_summary')).byTag.map(({ tag }) => tag)).toEqual(['Japan', 'Japan']);
  });

  it('gives a model a total in the home currency unasked, where that leaves nothing out', async () => {
    const asked = (args) => user.ok('get_summary', args, { caller: 'model' });
    expect((await asked({ keyword: 'hotel' })).message).toContain('In USD: spent $300');
    expect((await asked({})).converted).toBeUndefined();
  });

  it('groups and compares in one currency, unless a rate is missing', async () => {
    const args = { ...MARCH, groupBy: 'merchant', convertTo: 'USD' };
    const { converted } = await user.ok('get_summary', { ...args, compareMonth: '2026-01' });
    expect(rows(converted.byGroup).flat()).toEqual(['Hotel', 300, 'Train', 99, 'Shoes', 80, 'Party', 50]);
    expect(converted).toMatchObject({ difference: { spent: 429 }, moved: { 3: { name: 'Shoes', difference: -20 } } });
    expect((await user.ok('get_summary', { ...args, compareMonth: '2026-02' })).converted.moved).toBeUndefined();
  });

  it("ranks the largest by the user's share, in their currency", async () => {
    const ranked = async (args) =>
      (await user.items({ sort: 'largest', ...args })).map(({ title, cost }) =>
        `${title} ${cost?.amount ?? ''}`.trim(),
      );
    expect(await ranked({})).toEqual(['Hotel 300', 'Shoes', 'Train 99', 'Shoes', 'Party 50', 'Tea']);
    expect(await ranked({ pageNum: 2, pageSize: 2 })).toEqual(['Train 99', 'Shoes']);
    expect(await ranked({ currency: 'JPY' })).toEqual(['Hotel']);
  });
});

it('counts the weekdays and months in any days', () => {
  const counts = fc.property(fc.nat(1500), fc.nat(800), (offset, length) => {
    const all = Array.from({ length: length + 1 }, (_, n) => addDays('2023-01-01', offset + n));
    const days = { startDate: all[0]!, endDate: all.at(-1)! };
    for (let weekday = 0; weekday < 7; weekday++)
      expect(timesIn(days, weekday) + 0).toBe(all.filter((day) => weekdayOf(day) === weekday).length);
    const daysIn = (day: string) => new Date(Date.UTC(+day.slice(0, 4), +day.slice(5, 7), 0)).getUTCDate();
    const months = all.reduce((sum, day) => sum + 1 / daysIn(day), 0);
    expect(unitsIn(days, 'month')).toBeCloseTo(Math.max(1, months), 8);
  });
  fc.assert(counts, { seed: 20260315, numRuns: 50 });
});
