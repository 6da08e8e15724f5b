import fc from 'fast-check';
import { limitIn, NO_LIMITS, sumOfLimits, withTermsFrom } from '../core/book/budget-limits.js';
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

it('counts spending less refunds, in one month', async () => {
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
      unconverted: [{ currency: 'USD', amount: 35 }],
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
      unconverted: [{ currency: 'USD', amount: 35 }],
      state: 'ok',
    },
  ]);
  expect((await user.ok('get_budgets', { month: '2026-02' })).budgets).toMatchObject([{ spent: 0 }, { spent: 0 }]);
});

it('removes a budget that is set to zero', async () => {
  const user = newUser({ locale: 'en' });
  await user.ok('set_budget', { amount: 100 });
  expect((await user.ok('set_budget', { amount: 0 })).message).toBe('Removed the overall budget from Mar 2026 on.');
  expect(await user.ok('get_budgets')).toMatchObject({ message: 'No budget is set.', budgets: [] });
  expect((await user.call('set_budget', { amount: 0 })).code).toBe('nothing_to_change');
});

it.each([{ amount: -1 }, { amount: 1.005 }, { amount: 1, currency: 'XYZ' }])('refuses %j', async (args) => {
  expect((await newUser().call('set_budget', args)).code).toBe('invalid_arguments');
});

it('counts other currencies by what was charged or by a rate, and names the rest', async () => {
  const user = await newUser({ locale: 'en-US', currency: 'USD' }).open({ Visa: 'card' });
  await user.ok('set_budget', { amount: 500 });
  await user.ok('set_rate', { currency: 'EUR', to: 'USD', rate: 1.1, date: '2026-03-01' });
  await user.add({ amount: 100, currency: 'EUR' });
  await user.add({ amount: 3000, currency: 'JPY' });
  const charged = await user.add({ amount: 60_000, currency: 'JPY', account: 'Visa', accountAmount: 400 });
  expect(charged.budgets).toMatchObject([
    { spent: 510, state: 'over', unconverted: [{ currency: 'JPY', amount: 3000 }] },
  ]);
  expect(charged.message).toContain('$10 over the overall budget of $500 (without ¥3,000, for want of a rate)');
  await user.ok('set_budget', { amount: 1000, currency: 'EUR' });
  expect((await user.ok('get_budgets')).budgets).toMatchObject([{ currency: 'USD', spent: 400 }, { currency: 'EUR' }]);
});

it('holds a change from its month on, also through a merge and an undo', async () => {
  const user = newUser();
  const limits = () =>
    Promise.all(
      ['2026-01', '2026-02', '2026-03', '2026-04'].map(
        async (month) => (await user.ok('get_budgets', { month })).budgets[0]?.amount,
      ),
    );
  await user.ok('set_budget', { category: '餐饮', amount: 500 });
  await user.ok('set_budget', { category: '餐饮', amount: 800 });
  await user.ok('set_budget', { category: '餐饮', amount: 0, month: '2026-04' });
  expect(await limits()).toEqual([500, 500, 800, undefined]);
  await user.ok('set_budget', { category: '夜宵钱', amount: 10, month: '2026-02' });
  await user.ok('edit_category', { action: 'merge', name: '夜宵钱', to: '餐饮' });
  expect(await limits()).toEqual([500, 510, 810, 10]);
  for (let undos = 0; undos < 4; undos++) await user.ok('undo');
  expect(await limits()).toEqual([500, 500, 500, 500]);
});

it('measures a year against a yearly budget, beside a monthly one', async () => {
  const user = newUser({ locale: 'en-US', currency: 'USD' });
  const travel = { category: 'Travel' };
  await user.ok('set_budget', { ...travel, amount: 900, every: 'year' });
  await user.add({ ...travel, amount: 50, date: '2025-12-31' });
  await user.add({ ...travel, amount: 600, date: '2026-01-01' });
  await user.add({ ...travel, amount: 70, date: '2026-02-01', currency: 'EUR' });
  expect((await user.ok('set_budget', { ...travel, amount: 1000 })).message).toContain('$1,000 a year from 2026 on');
  expect((await user.add({ ...travel, amount: 250 })).message).toContain(
    '$850 (85%) of the $1,000 yearly Travel budget used, $150 left (without €70, for want of a rate)',
  );
  await user.ok('set_budget', { ...travel, amount: 500, every: 'month' });
  await user.ok('edit_category', { action: 'merge', name: 'Travel', to: 'Transport' });
  expect((await user.ok('get_budgets')).budgets).toMatchObject([
    { category: 'Transport', every: 'year', spent: 850 },
    { amount: 500, spent: 250 },
  ]);
  expect((await user.ok('get_budgets', { month: '2025-06' })).budgets[0]).toMatchObject({ amount: 900, spent: 50 });
});

it('carries over from the month in which that is chosen, and names what it could not count there', async () => {
  const user = newUser();
  await user.add({ amount: 10, date: '2026-02-01' });
  await user.add({ amount: 250 });
  await user.add({ amount: 7, currency: 'USD' });
  expect((await user.ok('set_budget', { amount: 100, carryOver: true })).budget).toMatchObject({ carried: 0 });
  expect(await user.ok('get_budgets', { month: '2026-04' })).toMatchObject({
    message: expect.stringContaining('已扣除此前超支 ¥150'),
    budgets: [{ carried: -150, remaining: -50, state: 'over', unconverted: [{ currency: 'USD', amount: 7 }] }],
  });
});

it('leaves in each month what its own limits and spending do, to the cent', async () => {
  const months = ['2025-11', '2025-12', '2026-01', '2026-02', '2026-03'];
  const change = fc.record({ cents: fc.oneof(fc.constant(0), fc.nat(50_000)), carryOver: fc.option(fc.boolean()) });
  const aMonth = fc.record({ change: fc.option(change, { freq: 2 }), spent: fc.integer({ min: 1, max: 50_000 }) });
  const holds = fc.asyncProperty(fc.array(aMonth, { minLength: 5, maxLength: 5 }), async (plan) => {
    const user = newUser();
    const expected = [];
    let [limit, carries, passed] = [0, false, 0];
    for (const [index, { change, spent }] of plan.entries()) {
      const month = months[index];
      if (change) {
        await user.call('set_budget', { month, amount: change.cents / 100, carryOver: change.carryOver ?? undefined });
        [limit, carries] = [change.cents, change.cents > 0 && (change.carryOver ?? carries)];
      }
      await user.add({ amount: spent / 100, date: `${month}-28` });
      const left = limit + (carries ? passed : 0) - spent;
      expected.push(limit ? left / 100 : undefined);
      passed = carries ? left : 0;
    }
    const all = await Promise.all(months.map((month) => user.ok('get_budgets', { month })));
    expect(all.map(({ budgets }) => budgets[0]?.remaining)).toEqual(expected);
  });
  await fc.assert(holds, { seed: 20260315, numRuns: 12 });
});

it('gives each month the limit that was last set for it or an earlier one, and adds two budgets month by month', () => {
  const months = ['2026-01', '2026-02', '2026-03', '2026-04'];
  const changes = fc.array(fc.tuple(fc.constantFrom(...months), fc.nat(3)));
  const made = (all: [string, number][]) =>
    all.reduce((limits, [month, limit]) => withTermsFrom(limits, month, { limitMinor: limit }), NO_LIMITS);
  const plainly = (all: [string, number][], month: string) => all.findLast(([from]) => from <= month)?.[1] ?? 0;
  const holds = fc.property(changes, changes, (a, b) => {
    for (const month of months) {
      expect(limitIn(made(a), month)).toBe(plainly(a, month));
      expect(limitIn(sumOfLimits(made(a), made(b)), month)).toBe(plainly(a, month) + plainly(b, month));
    }
  });
  fc.assert(holds, { seed: 20260315 });
});
