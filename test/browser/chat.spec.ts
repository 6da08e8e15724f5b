import { call, target, waitFor } from '../support/index.js';
import { button, card, chooseFile, composer, fillIn, save, sees, say, useBrowser } from './support.js';

const { visit } = useBrowser();
const { model } = target();
const LUNCH = { category: 'Food', amount: 12, title: 'Lunch' };

test('records an entry, and builds its card from the result and not from the reply', async () => {
  const { page, user } = await visit();
  const wrongDay = call('create_item', { ...LUNCH, date: '2020-01-01' });
  const script = await model.script('Lunch 12 yesterday', [wrongDay, 'Noted, 999 for dinner.']);
  await say(page, script.message);
  await sees(page, 'Noted, 999 for dinner.');

  const [item] = await user.items();
  const day = new Date(item.date).toLocaleDateString('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });
  await button(card(page, 'create_item'), 'Undo').waitFor();
  const text = await card(page, 'create_item').innerText();
  expect(text).toContain('−$12.00');
  expect(text).toContain(`Food · ${day}`);
  expect(text).toMatch(new RegExp(`“yesterday” is ${day}.*, not Jan 1, 2020`));
  expect(text).not.toContain('999');
});

test('corrects an entry by message, undoes that from its card, and still knows after a reload', async () => {
  const { page, user } = await visit();
  await say(page, (await model.script('Lunch 12', [call('create_item', LUNCH), 'Got it.'])).message);
  await sees(page, 'Got it.');
  const [{ id }] = await user.items();
  await say(page, (await model.script('Make that 21', [call('update_item', { id, amount: 21 }), 'There.'])).message);

  await sees(card(page, 'update_item'), '$12.00 → $21.00');
  await sees(card(page, 'create_item'), 'Changed since');
  await button(card(page, 'update_item'), 'Undo').click();
  await sees(card(page, 'update_item'), 'Undone');
  expect(await user.items()).toMatchObject([{ amount: 12 }]);

  await page.reload();
  await sees(card(page, 'update_item'), 'Undone');
  await button(card(page, 'create_item'), 'Undo').waitFor();
  await user.tool('move_items', { category: 'Food', toCategory: 'Travel' });
  await sees(card(page, 'create_item'), /^Travel/);
});

test.each([
  ['Approve', 'Deleted', 0],
  ['Decline', 'Not done', 1],
])('%s answers a request that has outlived a reload', async (answer, outcome, entriesLeft) => {
  const { page, user } = await visit();
  const { item } = await user.tool('create_item', LUNCH);
  await say(page, (await model.script('Drop lunch', [call('delete_item', { id: item.id }), 'As you wish.'])).message);
  await sees(page, 'Needs your approval');
  await page.reload();
  await sees(page.locator('.approval'), /Delete.*Lunch \$12/);
  expect(await user.items()).toHaveLength(1);

  await button(page, answer).click();
  await sees(card(page, 'delete_item'), outcome);
  await sees(card(page, 'delete_item').locator('.item-line'), 'Lunch');
  expect(await user.items()).toHaveLength(entriesLeft);
});

test('approves one of two requests, and declines the other', async () => {
  const { page, user } = await visit();
  const calls = [];
  for (const title of ['Soup', 'Salad']) {
    const { item } = await user.tool('create_item', { ...LUNCH, title });
    calls.push({ name: 'delete_item', args: { id: item.id } });
  }
  await say(page, (await model.script('Drop both', [{ calls }, 'As you wish.'])).message);
  await button(page, 'Approve all').waitFor();
  await button(page.locator('.asked', { hasText: 'Soup' }), 'Approve').click();
  await button(page, 'Approve all').waitFor({ state: 'detached' });
  await button(page, 'Decline').click();
  await sees(page, 'Not done');
  await sees(page, 'Deleted');
  expect(await user.items()).toMatchObject([{ title: 'Salad' }]);
});

test('stops a run, and keeps what it had written', async () => {
  const { page, user } = await visit();
  const script = await model.script('Lunch 12', [call('create_item', LUNCH), { text: 'Never seen', hold: true }]);
  await say(page, script.message);
  await sees(page, 'Recorded');
  await button(page, 'Stop').click();
  await sees(page, 'Stopped.');
  await script.release();
  expect(await user.items()).toHaveLength(1);
  expect(await button(page, 'Stop').count()).toBe(0);
});

test('says why a run failed, and offers its message again', async () => {
  const { page } = await visit();
  const script = await model.script('Hello', [{ error: { status: 401, message: 'Bad key' } }]);
  await say(page, script.message);
  await sees(page.getByRole('alert'), 'OPENAI_API_KEY');
  await button(page, 'Use this message again').click();
  expect(await composer(page).inputValue()).toBe(script.message);
});

test('Enter that confirms a candidate does not send, nor does Shift and Enter', async () => {
  const { page, user } = await visit({ locale: 'zh-CN' });
  const script = await model.script('午饭', ['好的']);
  const devtools = await page.context().newCDPSession(page);
  const enter = (code) =>
    devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: code });
  await composer(page).focus();
  await devtools.send('Input.imeSetComposition', { text: 'wufan', selectionStart: 5, selectionEnd: 5 });
  await enter(13);
  await devtools.send('Input.insertText', { text: script.message });
  // Safari's order: the composition has ended before its Enter arrives.
  await enter(229);
  await page.keyboard.press('Shift+Enter');
  expect(await composer(page).inputValue()).toBe(`${script.message}\n`);

  await page.keyboard.press('Enter');
  await sees(page, '好的');
  expect((await user.ok('GET', '/v1/conversations')).conversations).toMatchObject([{ title: script.message }]);
});

test('markup in a message, a title or a reply stays text', async () => {
  const { page } = await visit();
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  const reply = `**Done** &amp; ${markup}\n\n- ![pixel](/pixel.png)\n- [click](javascript:alert(1))\n\n<script>alert(1)</script>`;
  await say(
    page,
    (await model.script(`${markup} $12`, [call('create_item', { ...LUNCH, title: markup }), reply])).message,
  );

  await page.locator('.reply strong').waitFor();
  await sees(page.locator('.reply'), '<script>alert(1)</script>');
  for (const place of ['.message', '.item-line', '.reply', '.conversations']) await sees(page.locator(place), markup);
  expect(await page.locator('main :is(img, b, script), .reply a').count()).toBe(0);
  await page.getByRole('link', { name: 'Ledger' }).click();
  await sees(page.getByRole('table'), markup);
  expect(await page.locator('main :is(img, b, script)').count()).toBe(0);
});

test('a title is no Markdown in a reply that is put together from results', async () => {
  const { page, user } = await visit();
  await user.tool('create_item', { ...LUNCH, title: 'SQ **CAFE** 12' });
  const steps = [call('list_items'), { error: { status: 401, message: 'Bad key' } }];
  await say(page, (await model.script('Everything', steps)).message);
  await page.locator('.turn[aria-busy=false]').waitFor();
  // Markdown is plain text until its parser has loaded, which the next reply waits for.
  await say(page, (await model.script('And now', ['**Fine**'])).message);
  await sees(page.locator('.reply strong'), 'Fine');
  await sees(page.locator('.reply'), 'SQ **CAFE** 12');
});

test('gives questions their cards, and an unknown tool a plain one', async () => {
  const { page, user } = await visit();
  await user.tool('create_item', LUNCH);
  await user.tool('set_budget', { amount: 10 });
  const names = ['get_summary', 'list_items', 'get_budgets', 'export_items', 'water_plants'];
  await say(
    page,
    (await model.script('Everything', [{ calls: names.map((name) => ({ name, args: {} })) }, 'Here.'])).message,
  );

  await sees(card(page, 'get_summary').locator('dl'), '$12.00');
  await sees(card(page, 'list_items'), 'Found 1 entry');
  await sees(card(page, 'get_budgets'), '$2.00 over');
  await sees(card(page, 'water_plants'), 'Details');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);
});

test("a summary's card names every filter, and an export's says what the file lacks", async () => {
  const { page, user } = await visit();
  await user.tool('edit_account', { action: 'add', name: 'Checking', kind: 'bank', balance: 100 });
  for (const amount of [12, 150]) await user.tool('create_item', { ...LUNCH, amount });
  const calls = [
    { name: 'get_summary', args: { type: 'expense', minAmount: 100, maxAmount: 200, currency: 'USD' } },
    { name: 'export_items', args: {} },
  ];
  await say(page, (await model.script('Expenses from 100 to 200 USD, and export', [{ calls }, 'Here.'])).message);
  await sees(card(page, 'get_summary'), 'Only: Expense · ≥ 100 · ≤ 200 · USD');
  await sees(card(page, 'export_items'), /Exported \d+ entr/);
});

test("a list's card says when it could not load its entries' present state", async () => {
  const { page, user } = await visit();
  await user.tool('create_item', LUNCH);
  await page.route('**/list_items', (route) => route.fulfill({ status: 500, json: { code: 'internal_error' } }));
  await say(page, (await model.script('Everything', [call('list_items'), 'Here.'])).message);
  await sees(card(page, 'list_items'), 'This is how it was then.');
});

test('a summary adds up to its total, and a list says how many more there are', async () => {
  const { page, user } = await visit();
  const categories = ['Food', 'Transport', 'Shopping', 'Household', 'Housing', 'Utilities', 'Health', 'Travel'];
  for (const [index, category] of [...categories, ...categories].entries()) {
    await user.tool('create_item', { title: `Thing ${index}`, category, amount: 101 + index });
  }
  await user.tool('create_item', { title: 'Returned', category: 'Pets', amount: 300, type: 'refund' });
  const calls = ['get_summary', 'list_items'].map((name) => ({ name, args: {} }));
  await say(page, (await model.script('Everything', [{ calls }, 'Here.'])).message);

  for (const place of [card(page, 'get_summary'), page.locator('.glance')]) {
    await sees(place, '$1,436.00');
    await sees(place, '−$300.00');
    const rows = await place.locator('.share-bars .figure').allInnerTexts();
    expect(rows.reduce((sum, text) => sum + Number(text.replace('−', '-').replace(/[$,]/g, '')), 0)).toBe(1436);
  }
  await button(card(page, 'list_items'), 'Show more (12 left)').click();
  await card(page, 'list_items').locator('.item-line').nth(16).waitFor();
});

test('an amount that the user never gave is a draft, which can be edited, confirmed or dropped', async () => {
  const { page, user } = await visit();
  const calls = [41, 53, 67].map((amount, index) => ({
    name: 'create_item',
    args: { ...LUNCH, amount, title: ['Soup', 'Salad', 'Cake'][index] },
  }));
  await say(page, (await model.script('I had soup, salad and cake', [{ calls }, { calls }, 'As you wish.'])).message);
  const draft = (title) => page.locator('.asked', { hasText: title });
  await sees(page, 'Draft: nothing is written yet');
  expect(await user.items()).toEqual([]);

  await button(draft('Soup'), 'Edit').click();
  await fillIn(page, { Amount: '€14' });
  await save(page);
  await button(draft('Salad'), 'Confirm').click();
  await draft('Salad').waitFor({ state: 'detached' });
  await button(draft('Cake'), 'Drop').click();
  await sees(page, 'As you edited it');
  await sees(page, 'Recorded');
  await page.locator('.turn[aria-busy=false]').waitFor();
  expect((await user.items()).map(({ title, amount, currency }) => `${title} ${amount} ${currency}`).sort()).toEqual([
    'Salad 53 USD',
    'Soup 14 EUR',
  ]);
});

test("a draft that names no currency is in its account's, on its card and in its form", async () => {
  const { page, user } = await visit();
  await user.tool('edit_account', { action: 'add', name: 'Berlin', kind: 'bank', currency: 'EUR' });
  const soup = call('create_item', { ...LUNCH, amount: 41, title: 'Soup', account: 'Berlin' });
  await say(page, (await model.script('I had soup, from Berlin', [soup, soup, 'As you wish.'])).message);
  const draft = page.locator('.asked');
  await sees(draft.locator('.item-line'), '−€41.00');
  await button(draft, 'Edit').click();
  await fillIn(page, { Amount: '14' });
  await save(page);
  expect(await user.items()).toMatchObject([{ amount: 14, currency: 'EUR', account: 'Berlin' }]);
});

test('attaches a file to a message, for the chosen model', async () => {
  const { page, user } = await visit();
  const script = await model.script('Look at this', ['Seen.']);
  await page.getByLabel('Model').selectOption('scripted-other');
  await chooseFile(page, 'march.csv', 'Date,Amount');
  await button(page, 'Remove march.csv').waitFor();
  await composer(page).fill(script.message);
  await button(page, 'Give both to the model instead').click();
  await sees(page, 'Seen.');
  const [{ id }] = (await user.ok('GET', '/v1/conversations')).conversations;
  expect(await user.ok('GET', `/v1/runs/${id}`)).toMatchObject({
    model: 'scripted-other',
    files: [{ name: 'march.csv' }],
  });
});

test('opens and deletes a past conversation', async () => {
  const { page, user } = await visit();
  const script = await model.script('Long ago', ['An old answer.']);
  await user.run(script.message);
  await page.reload();
  await page.getByRole('link', { name: script.message }).click();
  await sees(page, 'An old answer.');
  await button(page, 'Delete conversation').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await sees(page, 'What did you spend?');
  await waitFor('the list to empty', async () => (await page.locator('.conversation').count()) === 0);
  expect((await user.ok('GET', '/v1/conversations')).conversations).toEqual([]);
});
