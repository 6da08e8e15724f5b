import { useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser, toolset } = useLedger();
const PAYMENT = { action: 'add', title: 'Mortgage', account: 'Bank', toAccount: 'Loan', every: 'month' };

async function owing(amount: number, date?: string): Promise<User> {
  const user = newUser({ locale: 'en-US', currency: 'USD' });
  await user.open({ Bank: 'bank', Loan: { kind: 'loan', interestRate: 6 } });
  await user.ok('set_balance', { account: 'Loan', amount: -amount, date });
  return user;
}

/** Oldest first, as interest and then principal. */
const parts = async (user: User) =>
  (await user.items({ keyword: 'Mortgage' })).reverse().map(({ splits }) => splits.map(({ amount }) => amount));

it('spends the interest and repays the rest, and one undo takes all back', async () => {
  const user = await owing(200_000, '2026-01-01');
  expect(await user.ok('edit_schedule', { ...PAYMENT, amount: 1199.1, start: '2026-02-01' })).toMatchObject({
    message: expect.stringContaining('The next is on Apr 1: $998 of interest and $201.10 of principal'),
    schedule: { repayment: { interest: 998, principal: 201.1 } },
  });
  expect((await parts(user)).flat()).toEqual([1000, 199.1, 999, 200.1]);
  expect(await user.balances()).toEqual({ Bank: -2398.2, Loan: -199_600.8 });
  expect((await user.ok('get_summary')).byCategory).toMatchObject([{ category: 'Loan interest', amount: 1999 }]);
  await user.ok('undo');
  expect(await user.balances()).toEqual({ Bank: 0, Loan: -200_000 });
});

it("works earlier payments out backwards from today's balance, which stays", async () => {
  const user = await owing(199_600.8);
  await user.ok('edit_schedule', { ...PAYMENT, amount: 1199.1, start: '2026-02-01' });
  expect((await parts(user)).flat()).toEqual([1000, 199.1, 999, 200.1]);
  expect((await user.balances()).Loan).toBe(-199_600.8);
});

it('follows an early repayment, and stops with a smaller last payment', async () => {
  const user = await owing(2000);
  await user.ok('edit_schedule', { ...PAYMENT, amount: 600, start: '2026-03-15' });
  await user.add({ title: 'Extra', category: undefined, amount: 410, account: 'Bank', toAccount: 'Loan' });
  await toolset().tick(new Date('2026-08-01T00:00:00Z'));
  expect((await parts(user)).flat()).toEqual([10, 590, 5, 595, 2.03, 405]);
  expect((await user.balances({ date: '2026-08-01' })).Loan).toBe(0);
  expect((await user.ok('list_schedules')).schedules).toMatchObject([{ next: null, recorded: 3 }]);
});

it('stops once a little more than the debt has been repaid early', async () => {
  const user = await owing(2000, '2026-01-01');
  await user.ok('edit_schedule', { ...PAYMENT, amount: 600, start: '2026-04-01' });
  await user.add({ title: 'Payoff', category: undefined, amount: 2004.6, account: 'Bank', toAccount: 'Loan' });
  await toolset().tick(new Date('2026-08-01T00:00:00Z'));
  expect((await user.ok('list_schedules')).schedules).toMatchObject([{ next: null, recorded: 0 }]);
});

it("counts a payment once when the bank's bill shows it too", async () => {
  const user = await owing(200_000, '2026-01-01');
  await user.ok('edit_schedule', { ...PAYMENT, amount: 1199.1, start: '2026-03-01' });
  const content = 'Date,Description,Amount\n2026-03-02,HOME MORTGAGE PMT,-1199.10\n2026-03-03,Shop,-1.00';
  const { id } = await toolset().files.save(user.id, { name: 'bank.csv', contentType: 'text/csv', content });
  await user.ok('import_bill', { fileId: id, account: 'Bank' });
  expect(await user.balances()).toEqual({ Bank: -1200.1, Loan: -199_800.9 });
  expect((await user.ok('get_summary')).totals).toMatchObject([{ spent: 1001 }]);
});

it('records a plain transfer while nothing is known to be owed, or once the rate is removed', async () => {
  const user = await newUser().open({ Bank: 'bank', Loan: { kind: 'loan', interestRate: 6 } });
  await user.ok('edit_schedule', { ...PAYMENT, amount: 100, start: '2026-02-01', count: 2 });
  await user.ok('set_balance', { account: 'Loan', amount: -5000 });
  await user.ok('edit_account', { action: 'update', name: 'Loan', interestRate: 0 });
  await user.ok('edit_schedule', { ...PAYMENT, amount: 100, count: 1 });
  expect((await user.items()).map(({ type }) => type)).toEqual(['transfer', 'transfer', 'transfer']);
});

it.each([{ interestRate: 101 }, { interestRate: 3.12345 }, { interestRate: 3, kind: 'bank' }])(
  'refuses %j',
  async (args) => {
    const { message } = await newUser().call('edit_account', { action: 'add', name: 'Loan', kind: 'loan', ...args });
    expect(message).toContain('interestRate');
  },
);
