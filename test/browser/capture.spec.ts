import { DateTime } from 'luxon';
import type { Page } from 'playwright-core';
import { call, target, waitFor } from '../support/index.js';
import { button, composer, ENGLISH, open, PHONE, region, save, say, sees, useBrowser } from './support.js';

const { visit, pageOf } = useBrowser();
const { admin, model, url } = target();

const LUNCH = { title: 'Lunch', category: 'Food', amount: 12 };
const INSTALLED = { ...PHONE, serviceWorkers: 'allow' as const };

const link = (page: Page, name: string) => page.getByRole('link', { name });
const isControlled = (page: Page) =>
  waitFor('the service worker', () => page.evaluate('navigator.serviceWorker.controller !== null'));

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await button(page.getByRole('group', { name: 'Keypad' }), key).click();
}

describe('quick entry', () => {
  test('records a sum from the keypad on the account that it shows, and repeats an entry in three taps', async () => {
    const { page, user } = await visit(ENGLISH, PHONE);
    await user.tool('edit_account', { action: 'add', name: 'Berlin', kind: 'bank', currency: 'EUR' });
    await link(page, 'Quick entry').click();
    await press(page, '4', 'Decimal point', '1', 'Plus', '2', '9', 'Backspace', 'Decimal point', '2');
    expect(await button(page, 'Save').isDisabled()).toBe(true);
    await page.getByRole('radio', { name: 'Transport' }).check();
    await page.getByLabel('Account').selectOption('Berlin');
    await sees(page, '= €6.30');
    await press(page, 'Save');
    await sees(page.locator('.toast'), 'Recorded');

    await link(page, 'Ledger').click();
    await link(page, 'Quick entry').click();
    await button(page, 'Transport €6.30').click();
    await button(page, 'Save').dblclick();
    await waitFor('the second entry', async () => (await user.items()).length > 1);
    const entry = { amount: 6.3, currency: 'EUR', category: 'Transport', account: 'Berlin' };
    expect(await user.items()).toMatchObject([entry, entry]);
  });

  test('opens offline with its categories and recent entries, and waits with no error', async () => {
    const user = await admin.signUp(ENGLISH);
    await user.tool('create_item', LUNCH);
    const first = await pageOf(user, INSTALLED);
    await link(first, 'Quick entry').click();
    await button(first, 'Lunch $12.00').waitFor();
    await isControlled(first);
    const context = first.context();
    await first.close();
    await context.setOffline(true);

    const page = await context.newPage();
    await open(page, 'add');
    await button(page, 'Lunch $12.00').click();
    await press(page, '9', 'Save');
    await sees(page.locator('.notice.waiting'), 'No connection · 1 waiting to be sent');
    await link(page, 'Ledger').click();
    await sees(page, 'Waiting for a connection');
    await link(page, 'Chat').click();
    await say(page, (await model.script('Hello', ['Hello'])).message);
    await page.locator('.waiting-state').waitFor();
    expect(await page.locator('[role=alert], .error, .warning').count()).toBe(0);

    await context.setOffline(false);
    await waitFor('the entry', async () => (await user.items()).length > 1);
    expect(await user.items()).toMatchObject([{ ...LUNCH, amount: 9 }, LUNCH]);
  });
});

describe('a share', () => {
  /** Posts to the manifest's share target from a blank page, as another app or any site would. */
  async function share(page: Page, text: string, file?: { name: string; mimeType: string; buffer: Buffer }) {
    const { action, method, enctype, params } = (await admin.ok('GET', '/app.webmanifest')).share_target;
    const other = await page.context().newPage();
    await other.setContent(`<form action="${url}/${action}" method="${method}" enctype="${enctype}">
      <textarea name="${params.text}"></textarea><input type="file" name="${params.files[0].name}"><button>Go</button></form>`);
    await other.locator('textarea').fill(text);
    if (file) await other.locator('input').setInputFiles(file);
    const writes: string[] = [];
    other.on('request', (request) => /\/v1\/(files|runs)$/.test(request.url()) && writes.push(request.url()));
    await other.locator('button').click();
    await other.getByRole('heading', { name: 'Needs attention' }).waitFor();
    return { shown: other, writes };
  }

  test('of text or a screenshot is shown, and sent only at a tap', async () => {
    const { page, user } = await visit(ENGLISH, INSTALLED);
    await isControlled(page);
    const script = await model.script('Lunch 12', [call('create_item', LUNCH), 'Noted.']);
    const { shown, writes } = await share(page, script.message);
    await shown.reload();
    expect([await shown.getByLabel('Shared text').inputValue(), writes]).toEqual([script.message, []]);
    await button(shown, 'Record it').click();
    await sees(shown, 'Noted.');
    expect(await user.items()).toMatchObject([LUNCH]);

    const { message } = await model.script('What is this?', ['A page.']);
    const second = await share(page, message, {
      name: 'a.png',
      mimeType: 'image/png',
      buffer: await shown.screenshot(),
    });
    await second.shown.getByRole('img', { name: 'a.png' }).waitFor();
    expect(second.writes).toEqual([]);
    await button(second.shown, 'Record it').click();
    await sees(second.shown.locator('.turn'), 'a.png');
  });

  test('of a bill leads to its preview, and one past the limit is refused', async () => {
    const { page, user } = await visit(ENGLISH, INSTALLED);
    await isControlled(page);
    const buffer = Buffer.from('Date,Description,Debit,Credit\n2025-03-01,Corner Cafe,4.50,');
    await share(page, '', { name: 'march.csv', mimeType: 'text/csv', buffer });
    const { shown } = await share(page, 'a'.repeat(32_001));
    await sees(shown.getByRole('alert'), 'That share was not taken');
    await button(shown, 'Preview the import').click();
    await sees(shown, 'Corner Cafe');
    expect(await user.items()).toEqual([]);
  });
});

test('one list has drafts, what was not added, reviews, a card that falls due and what is unexplained', async () => {
  const user = await admin.signUp(ENGLISH);
  const day = (days: number) => DateTime.local({ zone: ENGLISH.timeZone }).plus({ days });
  const cycle = { statementDay: day(-10).day, dueDay: day(3).day };
  await user.tool('edit_account', { action: 'add', name: 'Visa', kind: 'card', ...cycle });
  await user.tool('create_item', { ...LUNCH, amount: 90, account: 'Visa', date: day(-15).toISODate() });
  await user.tool('edit_account', { action: 'add', name: 'Chase', kind: 'bank' });
  await user.tool('set_balance', { account: 'Chase', amount: 100, date: day(-2).toISODate() });
  await user.tool('set_balance', { account: 'Chase', amount: 80 });
  const bill = 'Date,Description,Debit,Credit\n2025-03-05,TRANSFER 7731,40.00,';
  await user.tool('import_bill', { fileId: await user.upload('march.csv', bill) });
  const unsure = call('create_item', { ...LUNCH, amount: 77 });
  const draft = await model.script('Lunch 12', [unsure, unsure, 'Noted.']);
  const chatter = await model.script('Your parcel has arrived', ['It tells of no payment.']);
  for (const { message } of [draft, chatter]) await user.ok('POST', '/v1/capture', { text: message });

  const page = await pageOf(user, PHONE);
  await link(page, 'More 5').click();
  await link(page, 'Needs attention').click();
  await sees(link(page, 'Visa'), /\$90.00 due/);
  await sees(link(page, 'Chase'), '−$20.00');
  await link(page, '1 to review').waitFor();
  await sees(page, draft.message);
  await button(page.locator('.approval'), 'Confirm').click();
  await link(page, 'More 4').waitFor();
  await waitFor('the entry', async () => (await user.items()).some(({ amount }) => amount === 77));
  await button(region(page, 'Not added'), 'Continue in the chat').click();
  expect(await composer(page).inputValue()).toBe(chatter.message);
  await link(page, 'More 3').waitFor();
});

test('Settings makes a key with which the recipe records, and revokes it', async () => {
  const { page, user } = await visit(ENGLISH, PHONE);
  await open(page, 'settings');
  await button(region(page, 'Shortcuts and SMS'), 'Set up').click();
  await page.getByRole('radio', { name: 'Android SMS' }).check();
  await button(page, 'Make a key').click();
  const [address, headers, template] = await Promise.all(
    ['Address', 'Headers', 'JSON template'].map((name) => page.getByLabel(name, { exact: true }).inputValue()),
  );
  const { message } = await model.script('Lunch 12', [call('create_item', LUNCH), 'Noted.']);
  const forward = () =>
    fetch(address, {
      method: 'POST',
      headers: { ...JSON.parse(headers), 'content-type': 'application/json' },
      body: template.replace('%text%', message).replace('%sentStamp%', String(Date.now())),
    });
  expect(await (await forward()).json()).toMatchObject({ status: 'added' });
  expect(await user.items()).toMatchObject([LUNCH]);

  await button(page.getByRole('dialog'), 'Close').click();
  await button(page, 'Revoke').click();
  await save(page, 'Revoke');
  expect((await forward()).status).toBe(401);
});

test('a message whose conversation is gone can be sent in a new one, from any view', async () => {
  const { page, user } = await visit();
  const { conversationId } = await user.run((await model.script('Hello', ['Hi there.'])).message);
  await open(page, `chat?id=${conversationId}`);
  await sees(page, 'Hi there.');
  await page.route('**/v1/runs', (route) => route.abort());
  await say(page, (await model.script('Lunch 12', [call('create_item', LUNCH), 'Noted.'])).message);
  await link(page, 'Ledger').click();
  await user.ok('DELETE', `/v1/conversations/${conversationId}`);
  await page.unrouteAll();
  await button(page.locator('.notice.error'), 'Show').click();
  await sees(page, 'Its conversation has been deleted.');
  await button(page, 'Send in a new chat').click();
  await sees(page, 'Noted.');
  expect(await user.items()).toMatchObject([LUNCH]);
});
