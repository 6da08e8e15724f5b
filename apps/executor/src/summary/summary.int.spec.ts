import { useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();
let user: User;

beforeAll(async () => {
  user = newUser();
  for (const more of [
    { date: '2026-02-28', amount: 80 },
    { date: '2026-03-01', amount: 0.1 },
    { date: '2026-03-01', amount: 0.2, category: '吃饭' },
    { date: '2026-03-31', amount: 129.7, category: '交通', title: '高铁' },
    { date: '2026-03-31', amount: 30, category: '交通', title: '高铁', type: 'refund' },
    { date: '2026-03-10', amount: 500, category: '工资', type: 'income' },
  ])
    await user.add(more);
});

it('sums a month, both ends included', async () => {
  expect(await user.ok('get_summary', { month: '2026-03' })).toMatchObject({
    message: '2026年3月：5 笔，支出 ¥100（已扣除退款 ¥30），收入 ¥500。花得最多：交通 ¥99.70、餐饮 ¥0.30。',
    startDate: '2026-03-01',
    endDate: '2026-03-31',
    totals: [{ currency: 'CNY', expense: 130, refund: 30, spent: 100, income: 500 }],
    byCategory: [{ amount: 500 }, { amount: 129.7 }, { amount: 30 }, { category: '餐饮', amount: 0.3, count: 2 }],
  });
});

it('sums what a keyword or category selects', async () => {
  expect(await user.ok('get_summary', { keyword: '高铁' })).toMatchObject({
    startDate: null,
    totals: [{ spent: 99.7 }],
  });
  expect((await user.ok('get_summary', { category: 'food' })).totals).toMatchObject([{ spent: 80.3 }]);
});

it('groups by day or month', async () => {
  const spent = async (args) =>
    (await user.ok('get_summary', args)).byPeriod.map(({ period, spent }) => [period, spent]);
  expect(await spent({ groupBy: 'month' })).toEqual([
    ['2026-02', 80],
    ['2026-03', 100],
  ]);
  expect(await spent({ groupBy: 'day', endDate: '2026-03-01' })).toEqual([
    ['2026-02-28', 80],
    ['2026-03-01', 0.3],
  ]);
});

it.each([{ compareMonth: '2026-02' }, { compareStartDate: '2026-02-01', compareEndDate: '2026-02-28' }])(
  'compares with %j',
  async (other) => {
    expect(await user.ok('get_summary', { month: '2026-03', ...other })).toMatchObject({
      message: expect.stringContaining('与2026年2月相比，多花 ¥20（当时 ¥80）'),
      comparison: { totals: [{ spent: 80 }], difference: { totals: [{ spent: 20, spentPercent: 25 }] } },
    });
  },
);

it.each([
  { month: '2026-03', endDate: '2026-03-05' },
  { compareMonth: '2026-02', compareStartDate: '2026-02-01' },
])('refuses %j', async (args) => {
  expect((await user.call('get_summary', args)).code).toBe('invalid_arguments');
});
