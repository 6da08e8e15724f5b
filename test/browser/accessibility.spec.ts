import axe from 'axe-core';
import { call, target } from '../support/index.js';
import { chooseFile, DESKTOP, ENGLISH, open, PHONE, useBrowser } from './support.js';

const { visit } = useBrowser();
const { model } = target();

const LONG = { category: 'W'.repeat(40), amount: 98_765_432.1, title: 'W'.repeat(200), remark: '很'.repeat(300) };

async function faultsOf(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  const isTooWide = await page.evaluate(`[...document.querySelectorAll('html, main, .scroller-frame')]
    .some((box) => box.scrollWidth > box.clientWidth)`);
  return [...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(isTooWide ? ['scrolls sideways'] : [])];
}

test.each([
  ['English, on a desktop, in light', ENGLISH, { ...DESKTOP, colorScheme: 'light' as const }],
  ['Chinese, on a phone, in dark', { locale: 'zh-CN' }, { ...PHONE, colorScheme: 'dark' as const }],
])('every view passes axe and fits its screen: %s', async (_name, profile, options) => {
  const { page, user } = await visit(profile, { ...options, reducedMotion: 'reduce' });
  const { item } = await user.tool('create_item', LONG);
  await user.tool('set_budget', { amount: 100 });
  const account = 'W'.repeat(40);
  await user.tool('edit_account', {
    action: 'add',
    name: account,
    kind: 'card',
    balance: -LONG.amount,
    statementDay: 1,
    dueDay: 20,
  });
  for (const currency of ['JPY', 'EUR'])
    await user.tool('create_item', { ...LONG, amount: 987_654_321, currency, tags: [account] });
  await user.tool('edit_schedule', { action: 'add', ...LONG, account, every: 'month', start: '2099-01-31' });
  await user.tool('edit_book', { action: 'add', name: account });
  await user.tool('edit_book', {
    action: 'use',
    book: (await user.tool('list_books')).books.find(({ own }) => own).id,
  });
  const steps = [call('create_item', LONG), call('get_summary'), call('delete_item', { id: item.id })];
  const { conversationId } = await user.run((await model.script(`${'W'.repeat(300)} ${LONG.amount}`, steps)).message);

  const faults = [];
  const check = async (name, readyWhen) => {
    await page.locator(readyWhen).first().waitFor();
    faults.push(...(await faultsOf(page)).map((fault) => `${name}: ${fault}`));
  };
  await check('welcome', '.examples');
  await open(page, `chat?id=${conversationId}`);
  await check('chat', '.approval');
  await open(page, 'attention');
  await check('attention', '.attention .approval');
  await open(page, 'add');
  await check('quick entry', '.recents button');
  await open(page, 'ledger');
  await page.locator('tr.item').first().click();
  await check('ledger', '.spent');
  await open(page, 'accounts');
  await check('accounts', '.account-group');
  await page.locator('.account-group a').click();
  await check('account', '.in-one-line');
  await open(page, 'schedules');
  await check('schedules', '.two-figures');
  await open(page, 'review');
  await check('review', '.review-parts .item-line');
  await open(page, 'books');
  await check('books', '.rows .avatar');
  await open(page, 'bills');
  await check('import', '.drop-zone');
  await user.tool('create_item', { ...LONG, date: '2025-03-01', currency: 'EUR' });
  const rows = [`2025-03-01,Cafe ${LONG.title},${LONG.amount},,EUR`, '2025-03-05,TRANSFER 7731,40.00,,EUR'];
  await chooseFile(page, `${LONG.title}.csv`, ['Date,Description,Debit,Credit,Currency', ...rows].join('\n'));
  await check('preview', '.bill-rows .sides');
  await page.locator('.in-reach .primary').click();
  await page.locator('.imported').waitFor();
  await open(page, 'reviews');
  await page.locator('.question .checkbox input').first().check();
  await check('reviews', '.selection-bar');
  await user.tool('edit_rule', { action: 'add', counterparty: LONG.title, account });
  await open(page, 'rules');
  await check('rules', '.two-lines');
  await open(page, 'settings');
  await check('settings', '.category-list .category-icon');
  expect(faults).toEqual([]);
});
