import { devices, type Page } from 'playwright-core';
import { target, type User } from '../support/index.js';
import { button, composer, ENGLISH, fillIn, open, PHONE, region, save, sees, useBrowser } from './support.js';

const { newPage, pageOf, visit } = useBrowser();
const { admin } = target();
const IPHONE = { ...PHONE, userAgent: devices['iPhone 15'].userAgent };

const linkIn = (page: Page) => page.getByLabel('Link', { exact: true }).inputValue();
const membersOf = async (user: User) => (await user.tool('list_books')).books[0].members;

async function invite(page: Page, fields: Record<string, string> = {}): Promise<string> {
  await open(page, 'books');
  await button(page, 'Invite').click();
  await fillIn(page, fields);
  await button(page, 'Make a link').click();
  return linkIn(page);
}

async function addPhone(page: Page): Promise<string> {
  await open(page, 'settings');
  await button(page, 'Add a phone').click();
  return linkIn(page);
}

test('one link and a name take a new person into the shared book, and the link then takes nobody', async () => {
  const { page, user } = await visit({ ...ENGLISH, name: 'Local user' });
  await user.tool('create_item', { title: 'Milk', category: 'Food', amount: 3 });
  const link = await invite(page, { 'Your name': 'Ann' });
  await sees(page, 'This address opens only on this computer');
  await page.getByRole('img', { name: 'QR code of the link' }).waitFor();
  await page.keyboard.press('Escape');

  const theirs = await newPage({ ...IPHONE, locale: 'zh-CN' });
  await theirs.goto(link);
  await sees(theirs, `Ann invites you to keep "Ann's book" together.`);
  await theirs.getByLabel('Your name').fill('Sam');
  await button(theirs, 'Join').click();
  await sees(theirs.locator('tr.item', { hasText: 'Milk' }), '$3.00');
  expect(theirs.url()).not.toContain('join');
  await sees(region(page, 'My book'), 'Sam');

  const late = await newPage();
  await late.goto(link);
  await sees(late, 'This link is wrong, used or expired');
  expect(await late.getByLabel('Your name').count()).toBe(0);
});

test('a sign-up whose answers are lost goes through after a reload, in the language that was chosen', async () => {
  const user = await admin.signUp(ENGLISH);
  const { code } = await user.tool('edit_book', { action: 'invite' });
  const page = await newPage();
  await page.route('**/v1/sign-up', (route) => route.fetch().then(() => route.abort()));
  // A code from the chat has no link.
  await page.goto('/');
  await page.getByLabel('Key or code').fill(code);
  await button(page, 'Sign in').click();
  await page.getByLabel('Your name').waitFor();
  await button(page, '中文').click();
  await page.getByLabel('你的名字').fill('小红');
  await button(page, '加入').click();
  await page.getByRole('alert').waitFor();

  await page.unrouteAll();
  await page.reload();
  await page.getByLabel('Your name').fill('小红');
  await button(page, 'Join').click();
  await page.getByRole('link', { name: '设置' }).waitFor();
  expect(await membersOf(user)).toMatchObject([{}, { name: '小红' }]);
});

test('a server that signs nobody up asks for a key, and keeps the invitation', async () => {
  const [owner, guest, page] = await Promise.all([admin.signUp(ENGLISH), admin.signUp(ENGLISH), newPage()]);
  const { code } = await owner.tool('edit_book', { action: 'invite' });
  await page.route('**/v1/invitation', (route) => route.fulfill({ status: 403, json: { code: 'forbidden' } }));
  await page.goto(`/#/books?join=${code}`);
  await page.getByLabel('Key or code').fill(guest.key);
  await button(page, 'Sign in').click();
  await save(page, 'Join');
  expect(await membersOf(owner)).toHaveLength(2);
});

test('a phone is added by a link that works once, is listed, and is signed out from the laptop', async () => {
  const { page } = await visit();
  const link = await addPhone(page);
  const [phone, second, partner] = await Promise.all([newPage(IPHONE), newPage(), visit()]);
  await partner.page.goto(link);
  await sees(partner.page, 'This device is signed in already');
  await phone.goto(link);
  await composer(phone).waitFor();
  expect(phone.url()).not.toContain('pair');
  await sees(page, 'iPhone · Safari is signed in.');
  await second.goto(link);
  await sees(second, 'That code is wrong, used or expired');

  await button(region(page, 'Devices'), 'Sign out iPhone · Safari').click();
  await save(page, 'Sign out');
  await sees(phone, 'Your key is no longer accepted');
  expect(await region(page, 'Devices').getByRole('listitem').count()).toBe(1);
});

test('an expired code is replaced, a typed one works, and signing out on that device ends its key', async () => {
  const { page, user } = await visit();
  await page.clock.install();
  await addPhone(page);
  await page.clock.fastForward('05:01');
  await button(page, 'Make a new code').click();
  const code = await page.locator('.pairing-code').innerText();

  const phone = await newPage(IPHONE);
  await phone.goto('/');
  await phone.getByLabel('Key or code').fill(code.toLowerCase());
  await button(phone, 'Sign in').click();
  await composer(phone).waitFor();
  await open(phone, 'settings');
  await button(phone, 'Sign out').click();
  await sees(phone, 'To come back, you need a code');
  await button(phone.getByRole('dialog'), 'Sign out').click();
  await sees(phone, 'Open Tallyline');
  expect((await user.ok('GET', '/v1/me/keys')).keys).toHaveLength(1);
});

test('a person sets their name, and the owner changes their role and withdraws a link', async () => {
  const [{ page, user }, sam] = await Promise.all([visit(), admin.signUp({ ...ENGLISH, name: 'Sam' })]);
  await sam.tool('accept_invitation', { code: (await user.tool('edit_book', { action: 'invite' })).code });
  const theirs = await pageOf(sam);
  await open(theirs, 'settings');
  await button(theirs, 'Change name').click();
  await fillIn(theirs, { 'Your name': 'Samuel' });
  await save(theirs);

  const link = await invite(page);
  await page.keyboard.press('Escape');
  await button(page.locator('li', { hasText: 'Samuel' }), 'Change role').click();
  await page.getByLabel('Can only look').check();
  await save(page);
  await sees(theirs, 'Read only');

  await button(page, 'Withdraw').click();
  await save(page, 'Withdraw');
  await page.getByText('Unused link').waitFor({ state: 'detached' });
  const late = await newPage();
  await late.goto(link);
  await sees(late, 'This link is wrong, used or expired');
});
