import { call, target, waitFor } from '../support/index.js';
import { button, composer, ENGLISH, open, save, say, sees, useBrowser } from './support.js';

const { newPage, visit } = useBrowser();
const { admin, model } = target();

test('a link signs in, and its key reaches no address', async () => {
  const [user, page] = await Promise.all([admin.signUp(ENGLISH), newPage()]);
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url().split('#')[0], request.headers().referer));
  await page.goto(`/#key=${user.key}`);
  await composer(page).waitFor();
  await page.reload();
  await composer(page).waitFor();
  expect([page.url(), ...addresses].join()).not.toContain(user.key);
});

test('a wrong key is refused, a pasted one works, and signing out forgets everything', async () => {
  const [user, page] = await Promise.all([admin.signUp(ENGLISH), newPage()]);
  await page.goto('/');
  await page.getByLabel('Key').fill('tl_wrong');
  await button(page, 'Sign in').click();
  await sees(page, 'That key was not accepted');
  await page.getByLabel('Key').fill(` ${user.key} `);
  await button(page, 'Sign in').click();
  await composer(page).fill('A private draft');

  await open(page, 'settings');
  await button(page, 'Sign out').click();
  await sees(page, 'Open Tallyline');
  const kept = await page.evaluate('JSON.stringify([localStorage, sessionStorage])');
  expect(kept).not.toContain(user.key);
  expect(kept).not.toContain('private');
});

test("signing out leaves no conversation in the browser's cache", async () => {
  const { page, user } = await visit();
  await user.run((await model.script('therapy', ['Noted.'])).message);
  await page.reload();
  await sees(page, 'therapy');
  await open(page, 'settings');
  await button(page, 'Sign out').click();
  await sees(page, 'Open Tallyline');
  const cached = `fetch('/v1/conversations', { cache: 'force-cache' }).then((answer) => answer.text())`;
  expect(await page.evaluate(cached)).not.toContain('therapy');
});

test("a tab that was away while the user changed comes back without the last one's draft", async () => {
  const [{ page }, next] = await Promise.all([visit(), admin.signUp({ ...ENGLISH, name: 'Second' })]);
  await composer(page).fill('A private draft');
  await page.goto('/health/live');
  const other = await page.context().newPage();
  await other.goto(`/#key=${next.key}`);
  await button(other, 'Replace it').click();
  await composer(other).waitFor();
  await sees(other, 'Second');

  await page.goto('/');
  await sees(page, 'Second');
  expect(await composer(page).inputValue()).toBe('');
});

test("a stale link leaves the user signed in, and another user's link shows only their books", async () => {
  const { page, user } = await visit();
  await user.tool('create_item', { title: 'Mine', category: 'Food', amount: 77 });
  await page.goto('/#key=tl_stale');
  await sees(page, 'That key was not accepted');
  await page.reload();
  await sees(page, '$77.00');

  await page.goto(`/#key=${(await admin.signUp({ ...ENGLISH, name: 'Second' })).key}`);
  await button(page, 'Replace it').click();
  await sees(page, 'Second');
  await sees(page, '$0.00');
  expect(await page.getByText('$77.00').count()).toBe(0);
});

const keptKey = async (page) => JSON.parse(await page.evaluate(`localStorage.getItem('tallyline.key')`));

test.each([
  ['en-US', 'signed in as First, and the link signs in as Second', 'Keep my key'],
  ['zh-CN', '已登录为“First”，这个链接会改为登录“Second”', '保留我的密钥'],
])('a link asks in %s before it replaces the key, and a no keeps it', async (locale, question, no) => {
  const [{ page, user }, next] = await Promise.all([
    visit({ locale, name: 'First' }),
    admin.signUp({ ...ENGLISH, name: 'Second' }),
  ]);
  await page.goto('/health/live');
  await page.goto(`/#key=${next.key}`);
  await sees(page, question);
  expect(await keptKey(page)).toBe(user.key);
  await button(page, no).click();
  await composer(page).waitFor();
  expect(await keptKey(page)).toBe(user.key);
});

test("a link asks about the user's own narrower key, and not about the same key or in place of a dead one", async () => {
  const { page, user } = await visit();
  const { keyId } = await user.ok('GET', '/v1/me');
  const { apiKey } = await admin.ok('POST', `/v1/users/${user.id}/keys`, { scopes: ['read'] });
  await page.goto(`/#key=${apiKey}`);
  await sees(page, 'another key of theirs');
  await page.goto(`/#key=${user.key}`);
  await composer(page).waitFor();

  await page.goto('/health/live');
  await admin.ok('DELETE', `/v1/users/${user.id}/keys/${keyId}`);
  await page.goto(`/#key=${apiKey}`);
  await waitFor('the new key', async () => (await keptKey(page)) === apiKey);
});

test("an invitation's link leaves a signed-in device its key", async () => {
  const [{ page, user }, owner] = await Promise.all([visit(), admin.signUp(ENGLISH)]);
  await open(page, `books?join=${(await owner.tool('edit_book', { action: 'invite' })).code}`);
  await save(page, 'Join');
  expect(await keptKey(page)).toBe(user.key);
});

test('a key that storage has no room for does not leave the last user signed in', async () => {
  const [{ page, user }, next] = await Promise.all([visit(), admin.signUp(ENGLISH)]);
  await page.evaluate(`Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }; 0`);
  await page.goto(`/#key=${next.key}`);
  await button(page, 'Replace it').click();
  await sees(page, 'Open Tallyline');
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(user.key);
});

test('a page that Back brings out of memory learns that its user has signed out', async () => {
  const { page } = await visit();
  // Playwright turns that memory off. As there, the page hears nothing of the change.
  await page.evaluate(`
    localStorage.removeItem('tallyline.key');
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
  `);
  await sees(page, 'Open Tallyline');
});

const THERAPY = { title: 'Therapy', category: 'Health', amount: 120 };

async function sayTherapy(page) {
  await say(page, (await model.script('therapy 120', [call('create_item', THERAPY), 'Noted.'])).message);
}

async function saveTherapy(page) {
  await open(page, 'ledger');
  await button(page, 'Add entry').first().click();
  await page.getByRole('dialog').getByLabel('Amount').fill('120');
  await page.getByRole('dialog').getByLabel('Category').selectOption('Health');
  await button(page, 'Save').click();
}

test.each([
  ['message', '**/v1/runs', sayTherapy],
  ['form', '**/v1/tools/create_item', saveTherapy],
])("a %s that stalls at sign-out never goes out with the next user's key", async (_kind, path, write) => {
  const [{ page, user }, next] = await Promise.all([visit(), admin.signUp({ ...ENGLISH, name: 'Second' })]);
  await page.clock.install();
  const stalled = [];
  await page.route(path, (route) => void stalled.push(route));
  await write(page);
  await waitFor('the request', () => stalled.length > 0);

  await open(page, 'settings');
  await button(page, 'Sign out').click();
  await page.getByLabel('Key').fill(next.key);
  await button(page, 'Sign in').click();
  await sees(page, 'Second');
  await stalled[0].abort().catch(() => undefined);
  // Any retry that is still pending falls due.
  await page.getByRole('link', { name: 'Ledger' }).click();
  await sees(page, 'No entries in this period');
  await page.clock.runFor(60_000);
  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await sees(page, 'Drop a bill here');

  const keys = stalled.map((route) => route.request().headers().authorization);
  expect(new Set(keys)).toEqual(new Set([`Bearer ${user.key}`]));
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toMatch(/therapy|Health.*120/);
});

test("Back does not show the last user's search", async () => {
  const [{ page }, next] = await Promise.all([visit(), admin.signUp({ ...ENGLISH, name: 'Second' })]);
  await open(page, 'ledger?search=therapy');
  await sees(page, 'No entry matches');
  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Sign out').click();
  await page.getByLabel('Key').fill(next.key);
  await button(page, 'Sign in').click();
  await sees(page, 'Second');

  await page.goBack();
  await composer(page).waitFor();
  expect(page.url()).not.toContain('therapy');
});

test("a key that stops working leads back to signing in, and what was unsent goes out under the user's next", async () => {
  const { page, user } = await visit();
  await page.route('**/v1/runs', (route) => route.fulfill({ status: 401, json: { code: 'unauthorized' } }), {
    times: 1,
  });
  await sayTherapy(page);
  await sees(page, 'Your key is no longer accepted');
  await sees(page, '1 unsent item is kept here');
  await page.getByLabel('Key').fill((await admin.ok('POST', `/v1/users/${user.id}/keys`, {})).apiKey);
  await button(page, 'Sign in').click();
  await sees(page, 'Noted.');
  expect(await user.items()).toMatchObject([THERAPY]);
});

test('changes the zone, currency, appearance, categories and language', async () => {
  const { page, user } = await visit();
  await open(page, 'settings');
  await page.getByLabel('Time zone').selectOption('Europe/Paris');
  await page.getByLabel('Currency').selectOption('EUR');
  await page.getByLabel('Dark').check();
  await button(page, 'Pets').click();
  await page.getByLabel('Name', { exact: true }).fill('Cats');
  await page.keyboard.press('Enter');
  await button(page, 'Cats').waitFor();
  await page.getByLabel('中文').click();

  await button(page, '餐饮').waitFor();
  expect(await page.locator('option[value="Asia/Shanghai"]').textContent()).toContain('北京');
  await page.reload();
  await waitFor('Chinese', async () => (await page.title()) === '设置 · Tallyline');
  expect(await page.locator('html[lang=zh-CN][data-theme=dark]').count()).toBe(1);
  expect(await user.ok('GET', '/v1/me')).toMatchObject({ timeZone: 'Europe/Paris', currency: 'EUR', locale: 'zh-CN' });
});
