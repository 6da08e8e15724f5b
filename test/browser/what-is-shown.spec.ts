import type { Page } from 'playwright-core';
import { call, target, type User, waitFor } from '../support/index.js';
import { button, card, ENGLISH, fillIn, open, PHONE, region, save, say, sees, useBrowser } from './support.js';

const { pageOf, visit } = useBrowser();
const { model } = target();
const LUNCH = { title: 'Lunch', category: 'Food', amount: 12 };

async function addAccounts(user: User, kinds: Record<string, string>): Promise<void> {
  for (const [name, kind] of Object.entries(kinds)) await user.tool('edit_account', { action: 'add', name, kind });
}

async function balancesOf(user: User): Promise<Record<string, number>> {
  return Object.fromEntries((await user.tool('list_accounts')).accounts.map(({ name, balance }) => [name, balance]));
}

/** The fields that keep the open form from being sent. */
const missing = (page: Page) => page.locator('form label:has(> :invalid) > span').allInnerTexts();

async function askForDrafts(page: Page, titles: string[]): Promise<void> {
  const calls = titles.map((title, at) => ({ name: 'create_item', args: { ...LUNCH, title, amount: 41 + at } }));
  await say(page, (await model.script('I ate out', [{ calls }, { calls }, 'As you wish.'])).message);
  await sees(page, 'Draft: nothing is written yet');
}

test('a form saves the accounts that it shows, and asks for what an edit has left open', async () => {
  const { page, user } = await visit();
  await addAccounts(user, { Chase: 'bank', Wallet: 'cash', Sam: 'person' });
  await user.tool('create_item', { title: 'Pay', category: 'Salary', type: 'income', amount: 100, account: 'Chase' });
  await user.tool('create_item', { ...LUNCH, amount: 3000, currency: 'JPY', account: 'Chase', accountAmount: 20 });
  await user.tool('create_item', { title: 'Loan', amount: 5, account: 'Wallet', toAccount: 'Sam' });
  const saveRow = async () => {
    await button(page, 'Save').click();
    await page.locator('tr.editor').waitFor({ state: 'detached' });
  };
  await open(page, 'ledger');
  await page.locator('tr.item', { hasText: 'Pay' }).click();
  await page.getByRole('radiogroup', { name: 'Type' }).getByText('Transfer').click();
  expect(await missing(page)).toEqual(['To']);
  await page.locator('tr.editor label:has(> span:text-is("To")) > select').selectOption('Wallet');
  await saveRow();

  await page.locator('tr.item', { hasText: 'Lunch' }).click();
  await page.getByLabel('Amount', { exact: true }).fill('4500');
  expect(await missing(page)).toEqual(['On the account, in USD']);
  await page.getByLabel('On the account, in USD').fill('30');
  await saveRow();

  await open(page, 'accounts');
  await page.getByRole('link', { name: /Sam/ }).click();
  await button(page, 'Record a repayment').click();
  expect(await missing(page)).toEqual(['To']);
  await fillIn(page, { To: 'Chase' });
  await save(page);
  await expect(balancesOf(user)).resolves.toEqual({ Chase: -125, Wallet: 95, Sam: 0 });
});

test('a form that is first opened offline has its categories, outlasts a tap outside, and adds a person', async () => {
  const user = await target().admin.signUp(ENGLISH);
  await addAccounts(user, { Visa: 'card', Sam: 'person' });
  const page = await pageOf(user, PHONE);
  await waitFor('the lists to be kept', () =>
    page.evaluate(
      `['list_categories', 'list_accounts'].every((name) => Object.keys(localStorage).join().includes(name))`,
    ),
  );
  await page.route('**/v1/**', (route) => route.abort());
  await page.reload();
  await open(page, 'ledger');
  await button(page, 'Add entry').first().click();
  await fillIn(page, {
    Amount: '9000',
    Category: 'Travel',
    Account: 'Visa',
    Currency: 'JPY',
    'On the account, in USD': '60',
  });
  await page.touchscreen.tap(180, 5);

  await button(page, 'Split').click();
  await fillIn(page, { 'Share 1: how much': '3000', 'Share 2': 'Sam', 'Share 2: how much': '3000' });
  await button(page, 'Add a share').click();
  await fillIn(page, { 'Share 3': 'Add a person…', 'Share 3: name': 'Yuki' });
  expect(await page.getByLabel('What Sam will owe, in USD').inputValue()).toBe('20.00');
  await save(page);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await waitFor('the entry', async () => (await user.items()).length > 0);
  expect(await balancesOf(user)).toEqual({ Visa: -60, Sam: 20, Yuki: 3000 });
});

test('a double tap confirms one draft, and a refused edit leaves the other open in every tab', async () => {
  const { page, user } = await visit();
  await askForDrafts(page, ['Soup', 'Cake']);
  const draft = (title: string) => page.locator('.asked', { hasText: title });
  // The second tap is made by the page itself, as the list moves, so that no load can make it late.
  await page.evaluate(`new MutationObserver((_, observer) => {
    if (document.querySelectorAll('.asked').length !== 1) return;
    observer.disconnect();
    document.querySelector('.asked .primary').click();
  }).observe(document.body, { childList: true, subtree: true })`);
  await button(draft('Cake'), 'Confirm').click();
  await sees(card(page, 'create_item'), 'It is done once you have answered the rest');

  await button(draft('Soup'), 'Edit').click();
  await fillIn(page, { Amount: '4.567' });
  await button(page, 'Save').click();
  await sees(page.getByRole('dialog').getByRole('alert'), /^USD has at most 2 decimals/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other.locator('.asked'), 'Soup');
  expect(await user.items()).toEqual([]);

  await fillIn(page, { Amount: '4.56' });
  await save(page);
  await sees(card(other, 'create_item').filter({ hasText: 'As you edited it' }), '−$4.56');
  await sees(other, 'As you wish.');
  expect(await other.getByText('Not done').count()).toBe(0);
  expect((await user.items()).map(({ amount }) => amount).sort()).toEqual([4.56, 42]);
});

test('no card shows a state that its entry is not in, however slowly the book is read', async () => {
  const { page, user } = await visit();
  await say(page, (await model.script('Lunch 12', [call('create_item', LUNCH), 'Noted.'])).message);
  await button(card(page, 'create_item'), 'Undo').waitFor();
  const [{ id }] = await user.items();
  await page.route('**/list_changes', (route) => void setTimeout(() => route.continue().catch(() => undefined), 400));
  await page.evaluate(`window.tags = new Set(); new MutationObserver(() =>
    document.querySelectorAll('[data-tool=update_item] .tag').forEach((tag) => tags.add(tag.textContent)),
  ).observe(document.body, { childList: true, subtree: true, characterData: true })`);
  await say(page, (await model.script('Make it 13', [call('update_item', { id, amount: 13 }), 'Changed.'])).message);
  await button(card(page, 'update_item'), 'Undo').click();
  await sees(card(page, 'update_item'), 'Undone');
  expect(await page.evaluate('[...tags]')).toEqual(['Undone']);
});

test('a rate is previewed, listed, corrected and deleted, and a refusal names fields by their labels', async () => {
  const { page, user } = await visit();
  await open(page, 'settings');
  await button(page, 'Add a rate').click();
  await fillIn(page, { 'One unit of': 'JPY', '1 JPY in USD': '150' });
  await sees(page, '¥1,000 will count as $150,000.00.');
  await button(page, 'The other way round').click();
  await sees(page, '¥1,000 will count as $6.67.');
  await save(page);
  const listed = (text: string) => region(page, 'Exchange rates').getByRole('button', { name: text });
  await listed('1 USD = 150 JPY').click();
  await fillIn(page, { '1 USD in JPY': '155' });
  await save(page);
  await listed('1 USD = 155 JPY').click();
  await save(page, 'Delete');
  await sees(region(page, 'Exchange rates'), 'None yet');
  expect((await user.tool('list_rates')).total).toBe(0);

  await open(page, 'ledger?min=9&max=1');
  await sees(page, '“At least” must not be above “At most”.');
});
