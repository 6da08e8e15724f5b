import assert from 'node:assert/strict';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../browser/support.js';
import { freePort, longBill, type Stack, Tallyline, User } from '../../support/index.js';
import { connectMcp } from '../../support/mcp.js';
import { type Figure, longCall, median, scriptOneWrite, takeTurn, timed } from '../measure.js';
import { FEATURES } from './features.js';

const SIZES = [
  { size: 'small', entries: 300, messages: 5 },
  { size: 'large', entries: 100_000, messages: 200 },
];

/** All that a person waits for under `tallyline start`, through each way in. Only the stack's model is used. */
export async function benchWaits(stack: Stack): Promise<Figure[]> {
  await Promise.all([...stack.gateways, ...stack.executors, stack.mongo, stack.redis].map((each) => each.stop()));
  scriptOneWrite(stack);
  await using browser = await launchChromium();
  const figures: Figure[] = [];
  for (const size of SIZES) {
    const times = await timesAt(size, stack, browser);
    figures.push(...[...times].map(([what, value]) => ({ what: `${what}, ${size.size}`, value, unit: 'ms' })));
  }
  return figures;
}

async function timesAt({ size, entries, messages }: (typeof SIZES)[number], stack: Stack, browser: Browser) {
  const { OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL, RATE_LIMIT_PER_MINUTE } = stack.env;
  const own = { DATA_DIR: size, PORT: String(await freePort()), TZ: 'Asia/Shanghai', LANG: 'zh_CN.UTF-8' };
  const env = { OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL, RATE_LIMIT_PER_MINUTE, ...own };
  const tallyline = (...args: string[]) => new Tallyline(args, { cwd: stack.dir, env });
  const command = async (...args: string[]) => {
    const { code, stdout, stderr } = await tallyline(...args).ended;
    assert.equal(code, 0, stderr);
    return stdout;
  };
  let running: Tallyline;
  const start = () => (running = tallyline('start')).printed(/(http\S+)\/#key=(\S+)[^]*curl .*\n/);
  const times = new Map<string, number>();

  try {
    const began = performance.now();
    const [, url, key] = await start();
    times.set('Starting on a new folder', performance.now() - began);
    const user = new User(url, key, '');
    await longCall(user, 'import_bill', { fileId: await user.upload('bill.csv', longBill(entries).csv) });
    const { conversationId } = await takeTurn(user);
    for (let n = 1; n < messages; n++) await takeTurn(user, { conversationId });
    const page = await browser.newPage({ baseURL: url });
    await page.goto(`/#key=${key}`);
    const ways = { user, conversationId, page, command, model: stack.model, mcp: await connectMcp(user, 'modern') };

    for (const { what, times: count, prepare } of FEATURES) {
      const each = [];
      for (let n = 0; n < count; n++) each.push(await timed(await prepare(ways)));
      times.set(what, median(each));
    }
    await Promise.all([page.close(), ways.mcp.close()]);
    times.set('A backup', await timed(() => command('backup', `${size}.backup`)));
    times.set('Stopping', await timed(() => running.signal('SIGINT')));
    times.set('Starting again', await timed(start));
    await running.signal('SIGINT');
    times.set('A restore', await timed(() => command('restore', `${size}.backup`)));
    return times;
  } finally {
    await running.signal('SIGTERM');
  }
}
