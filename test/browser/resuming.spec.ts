import { call, target, waitFor } from '../support/index.js';
import {
  button,
  card,
  composer,
  ENGLISH,
  fillIn,
  holdToasts,
  open,
  PHONE,
  region,
  save,
  say,
  sees,
  useBrowser,
} from './support.js';

const { newPage, visit } = useBrowser();
const { admin, model } = target();
const LUNCH = call('create_item', { category: 'Food', amount: 12, title: 'Lunch' });
const REPLY = 'That is in the ledger now, and the month looks fine.';

async function expectOnce({ page, user }) {
  await page.locator('.turn[aria-busy=false]').waitFor();
  expect(await page.locator('.reply').allInnerTexts()).toEqual([REPLY]);
  expect(await card(page, 'create_item').count()).toBe(1);
  expect(await user.items()).toHaveLength(1);
  expect((await user.ok('GET', '/v1/conversations')).conversations).toHaveLength(1);
}

test('a reply streams in, and a reload midway resumes it', async () => {
  const { page, user } = await visit();
  const script = await model.script('Lunch 12', [LUNCH, { text: REPLY, hold: 'midway' }]);
  await say(page, script.message);
  const start = await page.locator('.reply').innerText();
  expect(REPLY.startsWith(start) && start.length < REPLY.length).toBe(true);

  await page.reload();
  await sees(page.locator('.reply'), start);
  await button(page, 'Stop').waitFor();
  await script.release();
  await expectOnce({ page, user });
  expect(await script.requests()).toHaveLength(2);
});

test('a stream that breaks goes on after its last event', async () => {
  const { page, user } = await visit();
  const script = await model.script('Lunch 12', [LUNCH, { text: REPLY, hold: 'midway' }]);
  await say(page, script.message);
  await page.locator('.reply').waitFor();

  const resumed = page.waitForRequest((request) => 'last-event-id' in request.headers());
  await page.evaluate('window.stop()');
  await resumed;
  await script.release();
  await expectOnce({ page, user });
});

test('a double tap sends once', async () => {
  const { page, user } = await visit(ENGLISH, PHONE);
  const script = await model.script('Lunch 12', [LUNCH, REPLY]);
  await composer(page).fill(script.message);
  // Both land before the page has drawn again.
  await button(page, 'Send').evaluate((send: any) => [send.click(), send.click()]);
  await expectOnce({ page, user });
});

test('a message whose answer was lost is recorded once, through retries, a resend and a reload', async () => {
  const { page, user } = await visit();
  const script = await model.script('Lunch 12', [LUNCH, REPLY]);
  await page.route('**/v1/runs', async (route) => {
    await route.fetch();
    await route.abort();
  });
  await say(page, script.message);
  await sees(page, 'nothing is recorded twice');
  await waitFor('the entry', async () => (await user.items()).length > 0);

  await button(page, 'Edit').click();
  await sees(page, 'both may be recorded');
  await composer(page).press('Enter');
  await sees(page.locator('.message'), script.message);
  // In the other order, the page that is leaving could get its answer, and the reload would go to a new chat.
  await page.reload();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await expectOnce({ page, user });
});

test('opens offline, keeps a message and a form through a closed tab, and sends them from any view', async () => {
  const { page: first, user } = await visit(ENGLISH, { ...PHONE, serviceWorkers: 'allow' });
  const context = first.context();
  const script = await model.script('Lunch 12', [LUNCH, REPLY]);
  await open(first, 'ledger');
  await sees(first, 'No entries in this period');
  await waitFor('what the form needs', () =>
    first.evaluate(`Object.keys(localStorage).join().includes('list_categories')`),
  );
  await waitFor('the service worker', () => first.evaluate('navigator.serviceWorker.controller !== null'));
  await first.close();
  await context.setOffline(true);

  const offline = await context.newPage();
  await open(offline, 'chat');
  await say(offline, script.message);
  await offline.getByRole('link', { name: 'Ledger' }).click();
  await button(offline, 'Add entry').click();
  await fillIn(offline, { Amount: '7', Category: 'Transport' });
  await save(offline);
  await sees(offline, '2 waiting to be sent');
  await offline.close();

  await context.setOffline(false);
  const online = await context.newPage();
  await open(online, 'ledger');
  await sees(online.locator('.headline'), '$19.00');
  expect(await user.items()).toHaveLength(2);
});

test.each([
  ['full', `Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }`],
  [
    'refused',
    `Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })`,
  ],
])('where storage is %s, the page says that what waits needs its tab, and still sends it', async (_state, script) => {
  const [user, page] = await Promise.all([admin.signUp(ENGLISH), newPage()]);
  await page.addInitScript(script);
  await page.goto(`/#key=${user.key}`);
  await page.route('**/v1/runs', (route) => route.abort());
  await say(page, (await model.script('Lunch 12', [LUNCH, REPLY])).message);
  await sees(region(page, 'Notices'), 'Keep this tab open');

  const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  await question.dismiss();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await expectOnce({ page, user });
  expect(await page.getByText('Keep this tab open').count()).toBe(0);
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
});

test.each([
  [500, 'internal_error'],
  [504, 'outcome_unknown'],
])('a form that is answered %d %s is sent again by itself, and saved once', async (status, code) => {
  const { page, user } = await visit();
  await holdToasts(page);
  const keys = [];
  await page.route('**/v1/tools/create_item', async (route) => {
    const response = await route.fetch();
    const isFirst = keys.push(route.request().headers()['idempotency-key']) === 1;
    await route.fulfill(isFirst ? { status, json: { code } } : { response });
  });
  await open(page, 'ledger');
  await button(page, 'Add entry').first().click();
  await fillIn(page, { Amount: '12', Category: 'Food' });
  await save(page);
  await sees(page.locator('.toast'), /Food.*12/);
  expect(keys).toEqual([keys[0], keys[0]]);
  expect(await user.items()).toHaveLength(1);
});

test('a refused message can be edited, and a draft survives a reload', async () => {
  const { page } = await visit();
  const tooLong = 'a '.repeat(16_001).trim();
  await say(page, tooLong);
  await sees(page, 'This was not sent.');
  await button(page, 'Edit').click();
  await page.reload();
  expect(await composer(page).inputValue()).toBe(tooLong);
});
