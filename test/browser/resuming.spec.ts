import { call, target, waitFor } from '../support/index.js';
import { button, card, composer, ENGLISH, PHONE, say, sees, useBrowser } from './support.js';

const { visit } = useBrowser();
const { model } = target();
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
  await composer(page).press('Enter');
  await sees(page, 'Sending');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.reload();
  await expectOnce({ page, user });
});

test('a message written offline goes out when the network is back', async () => {
  const { page, user } = await visit();
  const script = await model.script('Lunch 12', [LUNCH, REPLY]);
  await page.context().setOffline(true);
  await say(page, script.message);
  await sees(page, 'Tallyline is not answering');
  await page.context().setOffline(false);
  await expectOnce({ page, user });
});

test('a refused message can be edited, and a draft survives a reload', async () => {
  const { page } = await visit();
  const tooLong = 'a '.repeat(16_001).trim();
  await say(page, tooLong);
  await sees(page, 'This message was not sent.');
  await button(page, 'Edit').click();
  await page.reload();
  expect(await composer(page).inputValue()).toBe(tooLong);
});
