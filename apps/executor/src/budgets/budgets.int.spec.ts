import { useLedger } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();

it('warns from 80% of a budget, and when it is passed', async () => {
  const user = newUser();
  await user.ok('set_budget', { amount: 100, category: 'food' });
  expect((await user.add({ amount: 79.99 })).budgets).toBeUndefined();
  expect(await user.add({ amount: 0.01 })).toMatchObject({
    message: expect.stringContaining('餐饮预算 ¥100 已用 ¥80（80%），还剩 ¥20'),
    budgets: [{ state: 'near' }],
  });
  expect((await user.add({ amount: 20 })).budgets).toMatchObject([{ state: 'near', remaining: 0 }]);
  expect((await user.add({ amount: 5 })).message).toContain('餐饮预算 ¥100 已超支 ¥5');
  for (const other of [{ category: '交通' }, { currency: 'USD' }, { date: '2026-02-01' }, { type: 'income' }]) {
    expect((await user.add(other)).budgets).toBeUndefined();
  }
});

it('counts spending less refunds, in one month and currency', async () => {
  const user = newUser();
  await user.ok('set_budget', { amount: 50, category: '餐饮' });
  await user.ok('set_budget', { amount: 1000 });
  for (const more of [
    {},
    { type: 'refund', amount: 5 },
    { type: 'transfer' },
    { currency: 'USD' },
    { category: '交通' },
  ])
    await user.add(more);
  expect((await user.ok('get_budgets')).budgets).toEqual([
    {
      category: null,
      currency: 'CNY',
      month: '2026-03',
      amount: 1000,
      spent: 65,
      remaining: 935,
      percent: 6,
      state: 'ok',
    },
    {
      category: '餐饮',
      currency: 'CNY',
      month: '2026-03',
      amount: 50,
      spent: 30,
      remaining: 20,
      percent: 60,
      state: 'ok',
    },
  ]);
  expect((await user.ok('get_budgets', { month: '2026-02' })).budgets).toMatchObject([{ spent: 0 }, { spent: 0 }]);
});

it('removes a budget that is set to zero', async () => {
  const user = newUser({ locale: 'en' });
  await user.ok('set_budget', { amount: 100 });
  expect((await user.ok('set_budget', { amount: 0 })).message).toBe('Removed the overall budget.');
  expect(await user.ok('get_budgets')).toMatchObject({ message: 'No budget is set.', budgets: [] });
  expect((await user.call('set_budget', { amount: 0 })).code).toBe('nothing_to_change');
});

it.each([{ amount: -1 }, { amount: 1.005 }, { amount: 1, currency: 'XYZ' }])('refuses %j', async (args) => {
  expect((await newUser().call('set_budget', args)).code).toBe('invalid_arguments');
});
