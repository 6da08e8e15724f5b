import { call, Stack } from '../support/index.js';
import { button, card, composer, ENGLISH, open, PHONE, say, sees, useBrowser } from './support.js';

const { pageOf } = useBrowser();

const MONEY = /ledger|spend|budget|currency|bill|entries|account|账|币|支出|预算/i;

let stack: Stack;
beforeAll(async () => {
  stack = await Stack.start();
  await stack.addExecutor({ entry: 'dist/examples/tickets/src/main.js', tool: 'create_ticket' });
});
afterAll(() => stack?.stop());

test('once the ledger is retired, the page is a chat with plain cards and approvals, until it is restored', async () => {
  const page = await pageOf(await stack.signUp(ENGLISH));
  await sees(page, 'What did you spend?');
  await stack.admin.ok('DELETE', '/v1/toolsets/ledger');
  await page.goto('about:blank');
  const toolRequests: string[] = [];
  page.on('request', (request) => request.url().includes('/v1/tools/') && toolRequests.push(request.url()));

  await open(page, 'ledger');
  await sees(page, 'What can I do for you?');
  expect(await page.locator('.views a').allInnerTexts()).toEqual(['Chat', 'Settings']);
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(MONEY);

  const script = await stack.model.script('Open a ticket about the printer, and close it', [
    call('create_ticket', { title: 'The printer jams' }),
    call('close_ticket', { number: 1 }),
    'It is opened and closed.',
  ]);
  await say(page, script.message);
  await sees(card(page, 'create_ticket'), 'The printer jams');
  await button(page, 'Approve').waitFor();
  await button(page, 'Approve').click();
  await sees(page, 'It is opened and closed.');
  await card(page, 'close_ticket').waitFor();

  await open(page, 'settings');
  await sees(page, 'Time zone');
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(MONEY);
  expect(toolRequests).toEqual([]);

  await stack.admin.ok('POST', '/v1/toolsets/ledger/restore', {});
  await page.reload();
  await sees(page, 'Currency');
});

test('a user who is not given the ledger gets the same chat, in Chinese and on a phone', async () => {
  const page = await pageOf(await stack.signUp({ toolsets: ['tickets'] }), PHONE);
  expect(await page.locator('.views a:visible').allInnerTexts()).toEqual(['对话', '设置']);
  expect(await composer(page).getAttribute('placeholder')).not.toMatch(MONEY);
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(MONEY);
});
