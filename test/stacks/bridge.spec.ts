import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, freePort, ROOT, Service, sharedStores, Stack, Tallyline, type User, waitFor } from '../support/index.js';

const SERVER = join(ROOT, 'test/stacks/toolsets/mcp-server.mjs');

let stack: Stack;
let web: Service;
let bridge: Tallyline;
let user: User;

const file = (name: string) => join(stack.dir, name);
const callsFor = (order: string) =>
  (existsSync(file('calls')) ? readFileSync(file('calls'), 'utf8').trim().split('\n') : [])
    .map((line) => JSON.parse(line))
    .filter((each) => each.order === order);

async function resultOf(tool: string, order: string) {
  const { id } = await user.tool(tool, { order }, { prefer: 'respond-async' });
  return (await user.settled(id, 120_000)).toolCalls[0].result;
}

function startBridge(name: string, mcpServers: object) {
  writeFileSync(file(name), JSON.stringify({ mcpServers }));
  return new Tallyline(['bridge', name], { cwd: stack.dir, env: { ...stack.env, DEPOT_KEY: 'its own' } });
}

beforeAll(async () => {
  stack = await Stack.start({ stores: sharedStores(), executors: 0 });
  const PORT = String(await freePort());
  const url = `http://127.0.0.1:${PORT}/mcp`;
  const env = { PORT, LOG: file('calls'), EXTRA: file('extra') };
  const isReady = () => fetch(url).then(Boolean);
  web = new Service({ name: 'web', command: process.execPath, args: [SERVER], env, logFile: file('web.log'), isReady });
  // The bridge starts first, and waits for it.
  bridge = startBridge('bridge.json', {
    depot: { command: process.execPath, args: [SERVER], env: { LOG: file('calls'), KEY: '${DEPOT_KEY}' } },
    cold: {
      command: process.execPath,
      args: [SERVER],
      env: { LOG: file('calls') },
      prefix: 'cold_',
      timeoutSeconds: 5,
    },
    web: { url, prefix: 'web_', approvers: { scrap: 'manager' } },
  });
  await bridge.printed(/cannot be served/);
  await web.start();
  for (const tool of ['ship', 'cold_ship', 'web_ship']) await stack.waitForTool(tool);
  user = await stack.signUp({ externalId: 'u-1', roles: ['clerk'], locale: 'en' });
});
afterAll(async () => {
  await bridge.signal('SIGTERM');
  await Promise.all([web.kill(), stack.stop()]);
});

it.each(['ship', 'web_ship'])(
  "runs %s once for one key, and tells the server the call's key and user",
  async (tool) => {
    const send = () => user.tool(tool, { order: tool }, { 'idempotency-key': tool });
    expect([(await send()).message, (await send()).message]).toEqual([`ship ${tool}`, `ship ${tool}`]);
    const caller = { id: user.id, externalId: 'u-1', roles: ['clerk'] };
    expect(callsFor(tool)).toMatchObject([
      { _meta: { 'tallyline/idempotencyKey': expect.any(String), 'tallyline/user': caller } },
    ]);
  },
);

it("gives a command its own variables, and none of the gateway's", async () => {
  const { env } = (await user.tool('about')).data;
  expect(env.KEY).toBe('its own');
  expect(Object.keys(env).filter((name) => name in stack.env || name === 'DEPOT_KEY')).toEqual([]);
});

it('asks before a destructive tool, and waits for an approver where the file names one', async () => {
  const script = await stack.model.script('Please see to it', [call('scrap', { order: 'old' }), 'Over.']);
  expect((await user.run(script.message)).pendingApprovals).toMatchObject([{ description: 'scrap {"order":"old"}' }]);
  expect((await user.tool('web_scrap', { order: 'old' })).pendingApprovals).toMatchObject([{ approver: 'manager' }]);
  expect(callsFor('old')).toEqual([]);
});

it('asks before a tool that has no hints', async () => {
  const script = await stack.model.script('Please send it', [call('ship', { order: 'unasked' }), 'Over.']);
  expect((await user.run(script.message)).status).toBe('awaiting_approval');
  expect(callsFor('unasked')).toEqual([]);
});

it("leaves out a huge result, and goes on with another user's call", async () => {
  const other = await stack.signUp();
  const { id } = await other.tool('ship', { order: 'linger-beside' }, { prefer: 'respond-async' });
  await waitFor('the call', () => callsFor('linger-beside').length);
  expect(await resultOf('about', 'huge-1')).toMatchObject({ code: 'result_too_large' });
  expect(await resultOf('ship', 'huge-2')).toMatchObject({ success: true, shortened: true });
  expect((await other.ok('GET', `/v1/runs/${id}`)).status).toBe('running');
  await other.ok('POST', `/v1/runs/${id}/cancel`, {});
  await waitFor('the same server to hear of it', () => callsFor('linger-beside').some(({ cancelled }) => cancelled));
});

it("leaves an external tool's error unknown, and gives a read's as it is", async () => {
  expect(await resultOf('ship', 'error-1')).toMatchObject({
    code: 'outcome_unknown',
    lastAnswer: 'The van broke down.',
  });
  expect(await resultOf('about', 'error-2')).toMatchObject({ code: 'tool_error', message: 'The van broke down.' });
});

it.each([
  ['about', 'cancelled'],
  ['ship', 'outcome_unknown'],
  ['web_ship', 'outcome_unknown'],
])('passes on the progress of %s and its cancel, which ends it as %s', async (tool, code) => {
  const order = `linger-${tool}`;
  const { id } = await user.tool(tool, { order }, { prefer: 'respond-async' });
  let progress;
  for await (const { event, data } of user.stream('GET', `/v1/runs/${id}/events`)) {
    if (event === 'tool_progress' && (progress = data)) break;
  }
  expect(progress).toMatchObject({ done: expect.any(Number), message: order });
  await user.ok('POST', `/v1/runs/${id}/cancel`, {});
  await waitFor('the server to hear of it', () => callsFor(order).some(({ cancelled }) => cancelled), 60_000);
  expect([(await user.settled(id)).toolCalls[0].result.code, callsFor(order).length]).toEqual([code, 2]);
});

it('starts a crashed server again, and repeats only an idempotent call', async () => {
  expect([(await resultOf('ship', 'crash-1')).code, callsFor('crash-1').length]).toEqual(['outcome_unknown', 1]);
  expect((await resultOf('label', 'crash-2')).success).toBe(true);
  const keys = callsFor('crash-2').map(({ _meta }) => _meta['tallyline/idempotencyKey']);
  expect(keys).toEqual([keys[0], keys[0]]);
});

it('replaces a server that hangs', async () => {
  await waitFor(
    'the server to freeze',
    async () => (await resultOf('cold_ship', 'freeze')).code === 'outcome_unknown',
    120_000,
  );
  await waitFor('another server', async () => (await resultOf('cold_about', 'after')).success, 120_000);
  expect(callsFor('freeze')).toHaveLength(1);
});

it('says "not done" while a server is down, and follows its tools once it is back', async () => {
  await web.kill();
  expect(await resultOf('web_ship', 'early')).toMatchObject({
    code: 'tool_failed',
    message: expect.stringContaining('cannot be reached'),
  });
  writeFileSync(file('extra'), JSON.stringify([{ name: 'parcels.track', inputSchema: { type: 'object' } }]));
  await web.start();
  expect((await resultOf('web_ship', 'late')).success).toBe(true);
  await stack.waitForTool('web_parcels_track');
  expect((await resultOf('web_parcels_track', 'late')).message).toBe('parcels.track late');
  expect(callsFor('early')).toEqual([]);
});

it('stops with a message where a name is taken', async () => {
  const twin = startBridge('twin.json', { twin: { command: process.execPath, args: [SERVER] } });
  expect(await twin.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('"depot" already does') });
});
