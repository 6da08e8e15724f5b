import { DateTime } from 'luxon';
import { call, target } from '../support/index.js';
import { button, card, ENGLISH, fillIn, open, PHONE, region, save, say, sees, shows, useBrowser } from './support.js';

const { visit } = useBrowser();

const monthsAgo = (months: number) => DateTime.local({ zone: ENGLISH.timeZone }).minus({ months }).toISODate()!;

async function inMarch(options?) {
  const { page, user } = await visit(ENGLISH, options);
  for (const [title, category, amount, date] of [
    ['Rent', 'Housing', 900, '2025-02-01'],
    ['Rent', 'Housing', 1000, '2025-03-01'],
    ['Starbucks', 'Food', 24, '2025-03-03'],
    ['STARBUCKS #1234', 'Food', 7, '2025-03-10'],
    ['Taxi', 'Transport', 62, '2025-03-04'],
  ] as const)
    await user.tool('create_item', { title, category, amount, date });
  return { page, user };
}

test("the ledger's controls group, leave out, average and compare", async () => {
  const { page } = await inMarch();
  await open(page, 'ledger?period=2025-03');
  const breakdown = region(page, 'Breakdown');
  const rows = breakdown.locator('li');
  await shows(rows, ['Rent 1 entry $1,000.00', 'Taxi 1 entry $62.00', 'STARBUCKS 2 entries $31.00']);
  await shows(breakdown.locator('tbody tr').first(), ['Rent $900.00 +$100.00']);

  await button(page, 'More filters').click();
  await page.getByLabel('Leave out').fill('housing');
  await sees(page.locator('.headline'), '$93.00');
  await breakdown.getByLabel('Group').selectOption('weekday');
  await breakdown.getByLabel('Figure').selectOption('day');
  await page.reload();
  await sees(breakdown.locator('dl'), '$3.00');
  await shows(rows, ['Monday 2 entries $6.20', 'Tuesday 1 entry $15.50']);

  await breakdown.getByLabel('Group').selectOption('merchant');
  await breakdown.getByRole('link', { name: 'Taxi' }).click();
  await shows(page.locator('tr.item bdi'), ['Taxi']);
});

test('an answer is on its card, and a reply that only repeats it is not shown', async () => {
  const { page, user } = await inMarch(PHONE);
  const args = { month: '2025-03', compareMonth: '2025-02', groupBy: 'merchant', exclude: ['Transport'] };
  const { message } = await user.tool('get_summary', args);
  const script = await target().model.script('Top merchants', [
    call('get_summary', args),
    `${message}\nAnything else?`,
  ]);
  await say(page, script.message);
  const answer = card(page, 'get_summary');
  await shows(answer.locator('li'), ['Rent 1 entry $1,000.00', 'STARBUCKS 2 entries $31.00']);
  await shows(answer.locator('tbody tr'), ['Rent $900.00 +$100.00', 'STARBUCKS $0.00 +$31.00']);
  await sees(answer, 'Only: without Transport');
  await shows(page.locator('.turn[aria-busy=false] .reply'), ['Anything else?']);
});

test('a recurring charge becomes a schedule', async () => {
  const { page, user } = await visit();
  for (const months of [0, 1, 2])
    await user.tool('create_item', {
      title: 'Netflix',
      category: 'Entertainment',
      amount: 15.49,
      date: monthsAgo(months),
    });
  await open(page, 'schedules');
  await button(region(page, 'Recurring charges'), 'Schedule').click();
  await save(page);
  await region(page, 'Recurring charges').waitFor({ state: 'detached' });
  expect((await user.tool('list_schedules')).schedules).toMatchObject([
    { title: 'Netflix', category: 'Entertainment', amount: 15.49, every: 'month', next: monthsAgo(-1), recorded: 0 },
  ]);
});

test('a budget carries over, and another is yearly', async () => {
  const { page } = await inMarch();
  await open(page, 'ledger?period=2025-02');
  await button(page, 'Set a budget').click();
  await fillIn(page, { Category: 'Housing', 'Limit for each month': '980' });
  await page.getByLabel('Carry over').check();
  await save(page);
  await button(page, 'Next month').click();
  await page.getByRole('button', { name: /Housing.*\$60.00 left.*\$80.00 carried over/ }).waitFor();

  await button(page, 'Set a budget').click();
  await fillIn(page, { Period: 'year', 'Limit for each year': '2500' });
  await save(page);
  await open(page, 'ledger?period=2025');
  await shows(page.locator('.budget-gap'), ['$507.00 left']);
});

test("a fund gains, and a loan's payment is split", async () => {
  const { page, user } = await visit();
  await user.tool('edit_account', { action: 'add', name: 'Bank', kind: 'bank', isDefault: true });
  await user.tool('edit_account', { action: 'add', name: 'Mortgage', kind: 'loan', balance: -200_000 });
  const fund = (await user.tool('edit_account', { action: 'add', name: 'Fund', kind: 'investment' })).account;
  await user.tool('set_balance', { account: 'Fund', amount: 1000, date: monthsAgo(2) });
  await open(page, `accounts?id=${fund.id}`);
  await button(page, 'State the balance').click();
  await page.getByRole('dialog').locator('[data-first]').fill('1120');
  await sees(page.getByRole('dialog'), 'Gain of $120.00');
  await save(page);
  await sees(region(page, 'Balance'), 'Gain of $120.00 since');
  expect(await page.locator('.caution, .note.warning').count()).toBe(0);

  await open(page, 'accounts');
  await sees(page, 'Where the line is dashed');
  const months = await page.getByRole('img', { name: /^Net worth by month/ }).getAttribute('aria-label');
  expect(months!.split('; ')).toHaveLength(3);
  await page.getByText('Mortgage').click();
  await button(page, 'Edit account').click();
  await fillIn(page, { 'Interest, % a year': '6' });
  await save(page);
  await button(page, 'Schedule payments').click();
  await fillIn(page, { Amount: '1199.10' });
  await save(page);
  await sees(page.locator('.headline'), '−$199,800.90');
  await open(page, 'schedules');
  await sees(page, '$999.00 is interest');
});

test("what was spent abroad has a home total, one spelling of its tag, and its rank by the user's share", async () => {
  const { page, user } = await visit();
  await user.tool('edit_account', { action: 'add', name: 'Tom', kind: 'person' });
  await user.tool('set_rate', { currency: 'JPY', to: 'USD', rate: 0.01, date: '2025-01-01' });
  const splits = [
    { amount: 50, category: 'Food' },
    { amount: 450, account: 'Tom' },
  ];
  await user.tool('create_item', { title: 'Party', amount: 500, splits, tags: ['Japan'], date: '2025-03-01' });
  const inn = {
    title: 'Inn',
    category: 'Travel',
    amount: 30_000,
    currency: 'JPY',
    tags: ['japan'],
    date: '2025-04-01',
  };
  await user.tool('create_item', inn);
  await open(page, 'ledger?period=2025-04');
  await sees(page.locator('.headline'), '$300.00');
  await page.getByRole('radio', { name: 'JPY' }).click();
  await sees(page.locator('.headline'), '¥30,000');
  await sees(page.locator('.other-totals'), '$300.00');

  await open(page, 'ledger?period=2025');
  await button(page, 'More filters').click();
  await shows(page.locator('.further-filters option', { hasText: 'japan' }), ['Japan']);
  await open(page, 'review?year=2025');
  await shows(region(page, 'Largest expenses').locator('.two-figures'), [
    '−¥30,000 Cost you $300.00',
    '−$500.00 Cost you $50.00',
  ]);
});
