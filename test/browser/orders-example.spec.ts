import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import {
  call,
  cleanEnvironment,
  removeDir,
  ROOT,
  type Steps,
  target,
  temporaryDir,
  waitFor,
} from '../support/index.js';
import { INSTALL_MS, run } from '../support/packages.js';
import { button, DESKTOP, region, sees, useBrowser } from './support.js';

const { newPage } = useBrowser();

// The working folder, which keeps the developer's `.env` from it.
const dir = temporaryDir();
let example: ChildProcess;
let ended: Promise<unknown>;
let output = '';
let url: string;
let password: string;

beforeAll(async () => {
  await run(ROOT, process.execPath, ['scripts/prepare-orders.mjs']);
  const model = { OPENAI_BASE_URL: target().model.baseUrl, OPENAI_API_KEY: 'none', OPENAI_MODEL: 'scripted' };
  example = spawn(process.execPath, [join(ROOT, 'scripts/start-orders.mjs')], {
    cwd: dir,
    env: { ...cleanEnvironment(), ...model },
  });
  const gone = new AbortController();
  ended = once(example, 'close').then(() => gone.abort(new Error(output)));
  for (const stream of [example.stdout!, example.stderr!]) stream.on('data', (text) => (output += text));
  const banner = () => /The shop is at (\S+).*Password +(\w+)\n/s.exec(output);
  [, url, password] = await waitFor('the shop', banner, INSTALL_MS, gone.signal);
}, INSTALL_MS);

afterAll(async () => {
  example?.kill();
  await ended;
  removeDir(dir);
});

async function logIn(login: string): Promise<Page> {
  // The page calls two ports: the shop's and the gateway's.
  const page = await newPage(DESKTOP, 'http://127.0.0.1');
  await page.goto(url);
  await page.getByLabel('Account').fill(login);
  await page.getByLabel('Password').fill(password);
  await button(page, 'Log in').click();
  await page.getByLabel('Message').waitFor();
  return page;
}

async function say(page: Page, text: string, steps: Steps) {
  const script = await target().model.script(text, steps);
  await page.getByLabel('Message').fill(script.message);
  await button(page, 'Send').click();
  return script;
}

test("a clerk orders by chat, and only their own tenant's manager sees and approves a large refund", async () => {
  const clerk = await logIn('north-clerk');
  await say(clerk, 'A grinder and two mugs, please', [
    call('place_order', { sku: 'grinder', quantity: 1 }),
    call('place_order', { sku: 'mug', quantity: 2 }),
    'Both are ordered.',
  ]);
  await sees(clerk, 'Placed order 1 (1 × grinder, $249.00).');
  await sees(region(clerk, 'Shop'), '48 in stock');

  await say(clerk, 'Refund the mugs', [call('refund_order', { orderId: 2 }), 'The mugs are refunded.']);
  await button(region(clerk, 'Assistant'), 'Approve').click();
  await sees(region(clerk, 'Shop'), '50 in stock');

  await say(clerk, 'Refund the grinder', [call('refund_order', { orderId: 1 }), 'The grinder is refunded.']);
  const manager = await logIn('north-manager');
  await sees(region(manager, 'Approvals'), 'Refund order 1 (1 × grinder, $249.00)?');
  expect(await button(clerk, 'Approve').count()).toBe(0);
  expect((await clerk.request.post(`${url}/api/refunds`, { data: { orderId: 1 } })).status()).toBe(403);

  const outsider = await logIn('south-manager');
  await sees(region(outsider, 'Approvals'), 'Nothing.');
  await say(outsider, 'Refund order 1', [call('refund_order', { orderId: 1 }), 'I found none.']);
  await sees(outsider, 'There is no order 1.');

  await sees(region(clerk, 'Shop'), '4 in stock');
  await button(manager, 'Approve').click();
  await sees(clerk, 'The grinder is refunded.');
  await sees(region(clerk, 'Shop'), '5 in stock');

  // An answer that is under way outlasts a reload, and can then be stopped.
  const held = await say(clerk, 'A kettle too', [
    call('place_order', { sku: 'kettle', quantity: 1 }),
    { text: 'Too late.', hold: true },
  ]);
  await held.asked(2);
  await clerk.reload();
  await sees(clerk, 'Placed order 3');
  await button(clerk, 'Stop').click();
  await button(clerk, 'Stop').waitFor({ state: 'detached' });
  await sees(region(clerk, 'Shop'), '19 in stock');
  expect(await clerk.getByText('Too late.').count()).toBe(0);

  const { token, url: gateway } = await (await clerk.request.post(`${url}/api/assistant-token`)).json();
  const headers = { authorization: `Bearer ${token}` };
  expect((await fetch(`${gateway}/v1/tools/show_shop`, { method: 'POST', headers })).status).toBe(403);
  expect((await fetch(`${url}/api/assistant-token`, { method: 'POST' })).status).toBe(401);
  expect(output).not.toMatch(/tl_|:\/\/\S*@|[\w-]{32}/);
});
