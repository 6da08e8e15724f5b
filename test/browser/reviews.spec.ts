import type { Page } from 'playwright-core';
import { call, target } from '../support/index.js';
import { button, card, ENGLISH, fillIn, holdToasts, open, PHONE, save, say, sees, useBrowser } from './support.js';

const { pageOf } = useBrowser();
const { admin, model } = target();

const HEADINGS = 'Date,Description,Debit,Credit';

/** A user with a bank account, whose statement has these rows. */
async function withStatement(rows: string[], ...typed: object[]) {
  const user = await admin.signUp(ENGLISH);
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank' });
  for (const entry of typed) await user.tool('create_item', entry);
  const fileId = await user.upload('march.csv', [HEADINGS, ...rows].join('\n'));
  await user.tool('import_bill', { fileId, account: 'Checking' });
  return user;
}

/** Each taxi has the amount of a meal on the statement, so the two may be one payment. */
function withQuestions(count: number) {
  const days = Array.from({ length: count }, (_, at) => at + 1);
  return withStatement(
    days.map((day) => `2025-03-0${day},<b>Corner</b> Cafe ${day},${day}.50,`),
    ...days.map((day) => ({ title: `Taxi ${day}`, category: 'Transport', amount: day + 0.5, date: `2025-03-0${day}` })),
  );
}

const question = (page: Page, text: string) => page.locator('.question', { hasText: text });
const openCount = async (user) => (await user.tool('list_reviews')).total;

test('the ledger leads to the reviews, where a double tap answers one, and several are answered and undone at once', async () => {
  const user = await withQuestions(3);
  const page = await pageOf(user, PHONE);
  await open(page, 'ledger?period=2025-03');
  await page.getByRole('link', { name: '3 to review', exact: true }).waitFor();
  await page.getByRole('link', { name: '3 questions to review could move this by up to $7.50' }).click();
  await sees(question(page, 'Taxi 3'), 'For now both count.');
  expect(await question(page, 'Taxi 3').locator('.sides li').allTextContents()).toEqual(
    expect.arrayContaining([
      'Taxi 3−$3.50Mar 3, 2025 · No account · Entered',
      '<b>Corner</b> Cafe 3−$3.50Mar 3, 2025 · Checking · From a bill',
    ]),
  );

  // The second tap comes just as the next question takes the place of the first.
  await page.evaluate(`new MutationObserver((_, watcher) => {
    if (document.querySelectorAll('.question').length === 3) return;
    watcher.disconnect();
    document.querySelector('.answers button').click();
  }).observe(document.body, { childList: true, subtree: true })`);
  await button(question(page, 'Taxi 3'), 'One payment').tap();
  await page.getByLabel('Select these 2').check();
  await sees(page, '2 selected');
  expect([await openCount(user), (await user.items()).length]).toEqual([2, 5]);

  await button(page, 'Keep as they count').tap();
  await sees(page, 'Nothing to review');
  await page.locator('.answered').nth(1).waitFor();
  expect(await user.items()).toHaveLength(5);
  await button(page.locator('.answered').first(), 'Undo').tap();
  await sees(page, '2 to review');
});

test('a transfer with an unknown side adds its account, and offers a rule that reaches the past', async () => {
  const user = await withStatement(['2025-03-05,TRANSFER 7731,40.00,', '2025-04-05,TRANSFER 7731,60.00,']);
  const page = await pageOf(user);
  await open(page, 'reviews');
  await button(question(page, '$60.00'), 'Transfer').click();
  await fillIn(page, { Name: 'Savings', Kind: 'bank' });
  await save(page);
  await sees(page, 'Always take “TRANSFER 7731” as a transfer with Savings?');
  await button(page.locator('.answered'), 'Make a rule').click();
  await page.getByLabel('Also change earlier entries').check();
  await save(page);
  await sees(page, 'Nothing to review');
  expect((await user.items()).map(({ toAccount }) => toAccount)).toEqual(['Savings', 'Savings']);
});

test('a correction offers a rule, and rules are written, applied to the past and deleted', async () => {
  const user = await withStatement(['2025-03-01,ZORBO,5.00,', '2025-03-09,ZORBO,7.00,', '2025-03-10,QUUX,9.00,']);
  const page = await pageOf(user);
  await open(page, 'ledger?period=all');
  await holdToasts(page);
  await page.locator('tr.item', { hasText: '$7.00' }).click();
  await sees(page.locator('.item-sides'), 'From a bill');
  await page.locator('.editor').getByLabel('Category').selectOption('Food');
  await button(page, 'Save').click();
  await button(page, 'Make a rule').click();
  await save(page);

  await page.getByRole('link', { name: 'Rules' }).click();
  await button(page, 'Add rule').click();
  await fillIn(page, { 'Rows with these words': 'quux', Category: 'Shopping' });
  await save(page);
  await button(page, 'Apply all to earlier entries').click();
  await sees(page, 'Changed 2 entries');
  expect((await user.items()).map(({ category }) => category)).toEqual(['Shopping', 'Food', 'Food']);

  await page.getByRole('button', { name: 'ZORBO Filed under Food' }).click();
  await save(page, 'Delete');
  expect((await user.tool('list_rules')).rules).toEqual([{ counterparty: 'quux', category: 'Shopping' }]);
});

test('a typed entry says that it met a row, and can be parted from it', async () => {
  const user = await withStatement(['2025-03-01,CORNER CAFE,4.50,']);
  const page = await pageOf(user);
  const coffee = { title: 'Coffee', category: 'Food', amount: 4.5, date: '2025-03-01', account: 'Checking' };
  await say(
    page,
    (await model.script('Coffee 4.5 on 2025-03-01 from Checking', [call('create_item', coffee), 'Noted.'])).message,
  );
  await sees(card(page, 'create_item'), 'Your book had this payment already');
  await sees(card(page, 'create_item'), 'CORNER CAFE');

  await button(page, 'Edit entry').click();
  await save(page, 'Count them apart');
  expect((await user.items()).map(({ title }) => title).sort()).toEqual(['CORNER CAFE', 'Coffee']);
});

test("the chat's cards show reviews and answers, and take an answer", async () => {
  const user = await withQuestions(2);
  const [{ id }] = (await user.tool('list_reviews')).reviews;
  const page = await pageOf(user);
  const steps = [call('list_reviews'), call('answer_review', { id, answer: 'same' }), 'One is left.'];
  await say(page, (await model.script('Review them: the latest is the same payment', steps)).message);
  await sees(card(page, 'answer_review'), 'Taxi 2');
  await sees(card(page, 'list_reviews'), '1 question settled since');
  await button(question(page, 'Taxi 1'), 'Two payments').click();
  await sees(card(page, 'list_reviews'), '2 questions settled since');
  expect([await openCount(user), (await user.items()).length]).toEqual([0, 3]);
});
