import { once } from 'node:events';
import { request } from 'node:http';
import { call, type Stack, type User, waitFor } from '../support/index.js';
import type { Inspector } from './support/inspector.js';
import { outcomesOf } from './support/ledger.js';
import { stacksOfSuite } from './support/stacks.js';
import { marksOf, signal, startsOf, UNRULY } from './support/unruly.js';

const OPEN_RUNS = 5;
const CALLS = 2;
const startStack = stacksOfSuite();
let stack: Stack;
let inspector: Inspector;

beforeAll(async () => {
  ({ stack, inspector } = await startStack({
    gateways: 2,
    executors: 0,
    env: { OPEN_RUNS_PER_USER: String(OPEN_RUNS) },
  }));
  const env = { EXECUTOR_CALLS_PER_USER: String(CALLS) };
  for (const executor of await Promise.all([0, 1].map(() => stack.addExecutor({ ...UNRULY, env }))))
    await waitFor('the executor', () => executor.log().includes('executor ready'), 60_000);
});

const atEither = (user: User, n: number) => user.at(stack.gateways[n % 2]!.url);
const beginWaiting = (user: User, text: string) => user.post('/v1/tools/waits', { text }, { prefer: 'respond-async' });

test("a user's calls past their share wait, their runs past it are refused, and others are served", async () => {
  const [user, other] = [await stack.signUp(), await stack.signUp()];
  const answers = [];
  for (let n = 0; n <= OPEN_RUNS; n++) answers.push(await beginWaiting(user, 'go'));
  const refused = answers.pop()!;
  expect([refused.status, refused.body.code]).toEqual([429, 'too_many_at_once']);

  const ids = answers.map(({ body }) => body.id);
  const begun = () => ids.filter((id) => startsOf(stack, id)).length;
  const inLine = () => inspector.queue('tools-unruly').getDelayedCount();
  await waitFor('the rest to wait', async () => begun() >= CALLS && (await inLine()) === OPEN_RUNS - CALLS);
  expect(await marksOf(other)).toEqual([]);
  expect(begun()).toBe(CALLS);

  signal(stack, 'go');
  for (const id of ids) expect(outcomesOf(await user.settled(id))).toEqual([true]);
  expect(await marksOf(user)).toHaveLength(OPEN_RUNS);
});

test("a user's streams are counted over all gateways, and one that ends frees its place", async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('慢', [{ text: '好', hold: true }]);
  const { id } = await user.begin(script.message);
  const open = (n: number) => atEither(user, n).fetch('GET', `/v1/runs/${id}/events`);
  const streams = await Promise.all(Array.from({ length: 2 * OPEN_RUNS + 3 }, (_, n) => open(n)));
  expect(streams.filter(({ status }) => status === 429)).toHaveLength(3);

  const refused = await user.post('/v1/runs', { message: '再来' }, { accept: 'text/event-stream' });
  expect(refused.body.code).toBe('too_many_at_once');
  expect((await user.ok('GET', '/v1/conversations')).conversations).toHaveLength(1);

  await streams.find(({ ok }) => ok)!.body!.cancel();
  const last = await waitFor('a free place', () => open(0).then((response) => response.ok && response));
  await script.release();
  expect(await last.text()).toContain('event: run\n');
});

test('uploads reach the store as they arrive, have a share, and leave nothing when they are dropped', async () => {
  const user = await stack.signUp();
  const headers = { authorization: `Bearer ${user.key}`, 'content-type': 'multipart/form-data; boundary=B' };
  const uploads = Array.from({ length: 13 }, (_, n) => {
    const upload = request(`${atEither(user, n).url}/v1/files`, { method: 'POST', headers });
    upload.write(`--B\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n${'a'.repeat(300_000)}`);
    return upload.on('error', () => undefined);
  });
  const [refused] = await Promise.any(uploads.map((upload) => once(upload, 'response')));
  expect(refused.statusCode).toBe(429);

  const chunks = () => inspector.collection('shared', 'files.chunks').countDocuments();
  await waitFor('a chunk of each', async () => (await chunks()) === 12);
  for (const upload of uploads) upload.destroy();
  await waitFor('their removal', async () => (await chunks()) === 0 && !(await inspector.keys('share:uploads:*'))[0]);
  expect(await user.upload('whole.csv', 'a,b')).toBeTruthy();
});

test('large arguments, results and replies reach the client whole, and stay out of Redis', async () => {
  const user = await stack.signUp();
  const [text, reply] = ['y'.repeat(100_000), 'z'.repeat(100_000)];
  signal(stack, 'mended');
  const { message } = await stack.model.script('很多', [call('throws', { text }), call('bulky'), reply]);
  const events = await user.events('POST', '/v1/runs', { message });
  const dataOf = (name: string) => events.filter(({ event }) => event === name).map(({ data }) => data);

  expect(dataOf('tool_call')).toMatchObject([{ args: { text }, result: null }, { name: 'bulky' }]);
  expect(dataOf('tool_result')[1].result.text).toHaveLength(900_000);
  expect(dataOf('reply_delta').reduce((all, delta) => all + delta.text, '')).toBe(reply);
  expect(await marksOf(user)).toEqual([text]);
  for (const piece of ['x'.repeat(5000), 'y'.repeat(5000), 'z'.repeat(70_000)])
    expect((await inspector.placesOf(piece)).filter((place) => place.includes(':'))).toEqual([]);
});
