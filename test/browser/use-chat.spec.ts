import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';
import { call, ROOT, type Steps, target, textOf, type User } from '../support/index.js';
import { button, ENGLISH, sees, useBrowser } from './support.js';

const { admin, model } = target();
const { newPage } = useBrowser();
const lunch = { category: 'Food', amount: 12, title: 'Lunch' };

let built: string;
beforeAll(async () => {
  built = await mkdtemp(join(tmpdir(), 'use-chat-'));
  const args = ['node_modules/vite/bin/vite.js', 'build', 'test/browser/use-chat', '--base=./', `--outDir=${built}`];
  await promisify(execFile)(process.execPath, args, { cwd: ROOT, env: { ...process.env, NODE_ENV: 'production' } });
});
afterAll(() => rm(built, { recursive: true }));

let page: Page;
let user: User;
beforeEach(async () => {
  [page, user] = await Promise.all([newPage(), admin.signUp(ENGLISH)]);
  await page.route('**/use-chat/**', (route) =>
    route.fulfill({
      path: join(
        built,
        route
          .request()
          .url()
          .split(/\/use-chat\/|#/)[1]!,
      ),
    }),
  );
  await page.goto(`/use-chat/index.html#${user.key}`);
});

async function say(text: string, steps: Steps) {
  const script = await model.script(text, steps);
  await page.locator('input').fill(script.message);
  await page.keyboard.press('Enter');
  return script;
}

async function answersOnceItShows(text: string) {
  await sees(page.locator('[data-status=ready]'), text);
  return page.locator('.assistant p').allInnerTexts();
}

test('a tool and text as it is written come back after a reload, and the answer goes on', async () => {
  const script = await say('Lunch 12', [
    call('create_item', lunch),
    { text: 'Zesty choice, that one.', hold: 'midway' },
  ]);
  await sees(page.locator('[data-status=streaming]'), /^Z/);
  await page.reload();
  await sees(page.locator('[data-status=streaming]'), /^Z/);
  await script.release();
  expect(await answersOnceItShows('that one.')).toEqual([
    'tool-create_item: output-available',
    'Zesty choice, that one.',
  ]);
  expect([await page.locator('.user').count(), (await user.items()).length]).toEqual([1, 1]);
});

test('an approval waits through a reload, and is answered with a button', async () => {
  const { item } = await user.tool('create_item', lunch);
  await say('Delete the lunch', [call('delete_item', { id: item.id }), 'Over.']);
  await button(page, 'Approve').waitFor();
  await page.reload();
  await button(page, 'Approve').click();
  expect([await answersOnceItShows('Over.'), await user.items()]).toEqual([
    ['tool-delete_item: output-available', 'Over.'],
    [],
  ]);
});

test('stop ends the run, and hides the text that it had begun', async () => {
  await say('Tell a story', [{ text: 'Zebras never stop.', hold: 'midway' }]);
  await sees(page, /^Z/);
  await button(page, 'Stop').click();
  expect(await answersOnceItShows('Stopped.')).toEqual(['Stopped. Nothing was changed.']);
});

test("the page's own tool runs in the browser, and the model gets its result", async () => {
  const script = await say('Where am I?', [call('get_zone'), 'Far away.']);
  expect(await answersOnceItShows('Far away.')).toEqual(['tool-get_zone: output-available', 'Far away.']);
  expect(textOf((await script.requests())[1]!.messages.at(-1)!)).toContain('Pacific/Kiritimati');
});
