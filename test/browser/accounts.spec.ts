import { readFileSync } from 'node:fs';
import { button, chooseFile, ENGLISH, fillIn, open, PHONE, region, save, sees, useBrowser } from './support.js';

const { visit } = useBrowser();

const addAccount = (user, name, kind, more = {}) => user.tool('edit_account', { action: 'add', name, kind, ...more });

test('an empty book leads to a first account, whose stated balance shows what is unexplained', async () => {
  const { page, user } = await visit();
  await page.getByRole('link', { name: 'Add your accounts' }).click();
  await fillIn(page, { Name: 'Checking' });
  await save(page);
  await user.tool('set_balance', { account: 'Checking', amount: 1000, date: '2025-02-28' });
  for (const [amount, date] of [
    [80, '2025-03-01'],
    [20, '2025-03-02'],
  ]) {
    await user.tool('create_item', { title: 'Shop', category: 'Food', amount, date, account: 'Checking' });
  }
  await sees(region(page, 'Net worth'), '$900.00');
  await page.getByRole('img', { name: /^Net worth by month.*\$900.00$/ }).waitFor();

  await page.getByRole('link', { name: 'Checking' }).click();
  await sees(region(page, 'Entries'), '$920.00');
  expect(await page.locator('.two-figures > *').allInnerTexts()).toEqual(['−$20.00', '$900.00', '−$80.00', '$920.00']);
  await button(page, 'State the balance').click();
  await fillIn(page, { Balance: '870' });
  await sees(page, 'Yours differs by −$30.00');
  await save(page);
  await sees(region(page, 'Balance'), '$30.00 lower than the entries explain');
  await sees(region(page, 'Entries'), 'A stated balance accounts for −$30.00 here.');
});

test('lists stated balances on a phone, and corrects and removes one', async () => {
  const { page, user } = await visit(ENGLISH, PHONE);
  const { account } = await addAccount(user, 'Checking', 'bank');
  for (const [month, amount] of [1000, 1000, 1000, 9000].entries())
    await user.tool('set_balance', { account: 'Checking', amount, date: `2025-0${month + 1}-01` });
  await open(page, `accounts?id=${account.id}`);
  const stated = region(page, 'Stated balances');
  await button(stated, 'Show earlier ones').waitFor();
  await stated.getByRole('button', { name: /Apr 1, 2025.*8,000.00 unexplained/ }).click();
  await fillIn(page, { Balance: '900' });
  await save(page);
  await sees(page.locator('.headline'), '$900.00');
  await button(stated, 'Show earlier ones').click();
  await stated.getByRole('button', { name: /Jan 1, 2025/ }).click();
  await save(page, 'Delete');
  const { statedBalances } = await user.tool('list_accounts', { account: 'Checking' });
  expect(statedBalances.map(({ amount }) => amount)).toEqual([900, 1000, 1000]);
});

test('a budget names what it could not count, and a change holds from the month that shows', async () => {
  const { page, user } = await visit();
  await user.tool('set_budget', { amount: 500 });
  await user.tool('create_item', {
    title: 'Inn',
    category: 'Travel',
    amount: 3000,
    currency: 'JPY',
    date: '2025-03-02',
  });
  await open(page, 'ledger?period=2025-03');
  await page.getByRole('button', { name: /Not counted, for want of a rate: ¥3,000/ }).click();
  await fillIn(page, { 'Limit for each month': '800' });
  await save(page);
  const limitIn = async (month: string) => (await user.tool('get_budgets', { month })).budgets[0].amount;
  expect([await limitIn('2025-02'), await limitIn('2025-03')]).toEqual([500, 800]);
});

test("splits a bill with a friend, with a tag and a receipt, and pays a card's amount due from abroad", async () => {
  const { page, user } = await visit();
  await addAccount(user, 'Visa', 'card', { statementDay: 5, dueDay: 25 });
  await addAccount(user, 'Berlin', 'bank', { currency: 'EUR' });
  await addAccount(user, 'Sam', 'person');
  await open(page, 'ledger?period=2025-03');
  await button(page, 'Add entry').first().click();
  await fillIn(page, { Amount: '90', Title: 'Dinner', Category: 'Food', Account: 'Visa', Date: '2025-03-01' });
  await button(page, 'Split').click();
  await button(page, 'Add tags').click();
  await fillIn(page, { 'Share 1: how much': '50', 'Share 2': 'Sam', Tags: 'Rome' });
  await sees(page, '$40.00 left to share');
  await fillIn(page, { 'Share 2: how much': '40' });
  await chooseFile(page, 'dinner.pdf', '%PDF-1.7 dinner', 'application/pdf');
  await button(page, 'dinner.pdf').waitFor();
  await save(page);
  await sees(page.locator('.headline'), '$50.00');
  await page.locator('tr.item').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'dinner.pdf').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe('%PDF-1.7 dinner');

  await open(page, 'accounts');
  await sees(region(page, 'Who owes what').getByRole('link', { name: /Sam.*Owes you/ }), '$40.00');
  await page.getByRole('link', { name: /Visa.*\$90.00 (was )?due/ }).click();
  await button(page, 'Record a repayment').click();
  await fillIn(page, { From: 'Berlin', 'On the account, in EUR': '82' });
  await save(page);
  await sees(page.locator('.headline'), '$0.00');
  const { accounts } = await user.tool('list_accounts');
  expect(Object.fromEntries(accounts.map(({ name, balance }) => [name, balance]))).toEqual({
    Visa: 0,
    Berlin: -82,
    Sam: 40,
  });
  expect(await user.items({ tag: 'Rome' })).toMatchObject([{ title: 'Dinner' }]);
});

test('renames an account, takes its digits off, archives it, brings it back and merges it', async () => {
  const { page, user } = await visit();
  await addAccount(user, 'Old', 'bank', { last4: '6688' });
  await addAccount(user, 'Main', 'bank');
  await user.tool('create_item', { title: 'Shop', category: 'Food', amount: 80, account: 'Old' });
  await open(page, 'accounts');
  await page.getByRole('link', { name: /Old/ }).click();
  const edit = () => button(page, 'Edit account').click();

  await edit();
  await save(page);
  await edit();
  await user.tool('edit_account', { action: 'update', name: 'Old', isDefault: true });
  await fillIn(page, { Name: 'Savings', 'Last four digits': '' });
  await save(page);
  await page.getByRole('heading', { name: 'Savings' }).waitFor();
  const [renamed] = (await user.tool('list_accounts', { account: 'Savings' })).accounts;
  expect([renamed.last4, renamed.aliases, renamed.isDefault]).toEqual([undefined, ['Old'], true]);

  await edit();
  await save(page, 'Archive');
  await sees(page.locator('.page-header'), 'Archived');
  expect(await button(page, 'Add entry').count()).toBe(0);
  await edit();
  await save(page, 'Bring back');
  await button(page, 'Add entry').waitFor();

  await edit();
  await page.getByRole('radio', { name: 'Merge' }).check();
  await fillIn(page, { 'Move its entries to': 'Main' });
  await save(page, 'Merge');
  await sees(page.getByRole('link', { name: /Main/ }), '−$80.00');
  expect((await user.tool('list_accounts')).accounts).toMatchObject([{ name: 'Main', balance: -80 }]);
});

test('adds, changes, stops, resumes and removes a schedule, and lists what falls due first', async () => {
  const { page, user } = await visit();
  await user.tool('edit_schedule', {
    action: 'add',
    title: 'Rent',
    category: 'Housing',
    amount: 900,
    every: 'month',
    start: '2099-02-01',
    count: 12,
    tags: ['Flat'],
  });
  await open(page, 'schedules');
  await button(page, 'Add schedule').click();
  await fillIn(page, {
    Amount: '300',
    Title: 'Phone',
    Category: 'Shopping',
    'First on': '2099-01-31',
    Ends: 'As instalments',
    'How many': '3',
  });
  await save(page);
  await sees(page.getByRole('button', { name: /Phone.*Jan 31, 2099/ }), '−$100.00');
  expect(await region(page, 'Due next').locator('bdi').allInnerTexts()).toEqual(['Phone', 'Rent']);

  await page.getByRole('button', { name: /Rent/ }).click();
  await fillIn(page, { Amount: '950', Tags: '', Ends: 'Never' });
  await save(page);
  await page.getByRole('button', { name: /Rent.*950/ }).click();
  await save(page, 'Stop');
  await sees(region(page, 'Ended or stopped'), 'Rent');
  expect(await page.getByText(/#Flat|12 times/).count()).toBe(0);

  const rentIn = (name: string) => region(page, name).getByRole('button', { name: /Rent/ });
  await rentIn('Ended or stopped').click();
  await save(page, 'Resume');
  await rentIn('Due next').click();
  await save(page, 'Stop');
  await rentIn('Ended or stopped').click();
  await save(page, 'Delete');
  await region(page, 'Ended or stopped').waitFor({ state: 'detached' });
  expect((await user.tool('list_schedules')).schedules).toMatchObject([{ title: 'Phone' }]);
});

test("a year in review says what it could not convert, and leads to a trip's whole cost", async () => {
  const { page, user } = await visit(ENGLISH);
  const trip = { category: 'Travel', tags: ['Japan'] };
  await user.tool('create_item', {
    title: 'Pay',
    category: 'Salary',
    type: 'income',
    amount: 4000,
    date: '2025-06-01',
  });
  await user.tool('create_item', { ...trip, title: 'Flight', amount: 700, date: '2024-12-20' });
  await user.tool('create_item', { ...trip, title: 'Insurance', amount: 900, date: '2025-01-02' });
  await user.tool('create_item', { ...trip, title: 'Inn', amount: 20_000, currency: 'JPY', date: '2025-01-03' });
  await open(page, 'review?year=2025');
  await sees(page, 'Left out, for want of a rate: Spent ¥20,000');
  await button(page, 'Set a rate for JPY').click();
  await fillIn(page, { '1 JPY in USD': '0.005' });
  await save(page);
  await sees(page.locator('.headline'), '$1,000.00');
  await sees(page, 'You saved 75% of your income.');

  await page.getByRole('link', { name: '#Japan' }).click();
  await sees(page.locator('.headline'), '$1,700.00');
});
