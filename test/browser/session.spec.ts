import { target, waitFor } from '../support/index.js';
import { button, composer, ENGLISH, open, sees, useBrowser } from './support.js';

const { newPage, visit } = useBrowser();
const { admin } = target();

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
  await sees(page, 'Open your ledger');
  const kept = await page.evaluate('JSON.stringify([localStorage, sessionStorage])');
  expect(kept).not.toContain(user.key);
  expect(kept).not.toContain('private');
});

test("a stale link leaves the user signed in, and another user's link shows only their books", async () => {
  const { page, user } = await visit();
  await user.tool('create_item', { title: 'Mine', category: 'Food', amount: 77 });
  await page.goto('/#key=tl_stale');
  await sees(page, 'That key was not accepted');
  await page.reload();
  await sees(page, '$77.00');

  await page.goto(`/#key=${(await admin.signUp({ ...ENGLISH, name: 'Second' })).key}`);
  await sees(page, 'Second');
  await sees(page, '$0.00');
  expect(await page.getByText('$77.00').count()).toBe(0);
});

test('a key that stops working leads back to signing in', async () => {
  const { page, user } = await visit();
  await admin.ok('DELETE', `/v1/users/${user.id}`);
  await page.reload();
  await sees(page, 'Your key is no longer accepted');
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
  await page.reload();
  await waitFor('Chinese', async () => (await page.title()) === '设置 · Tallyline');
  expect(await page.locator('html[lang=zh-CN][data-theme=dark]').count()).toBe(1);
  expect(await user.ok('GET', '/v1/me')).toMatchObject({ timeZone: 'Europe/Paris', currency: 'EUR', locale: 'zh-CN' });
});
