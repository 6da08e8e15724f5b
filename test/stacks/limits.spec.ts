import { call, MODELS, type Stack, USAGE, waitFor } from '../support/index.js';
import { create, entry, outcomesOf, recording, runWhen, titlesOf } from './support/ledger.js';
import { stacksOfSuite } from './support/stacks.js';

const ANSWER = USAGE.total_tokens;
const startStack = stacksOfSuite();
let stack: Stack;

beforeAll(async () => {
  const env = {
    RATE_LIMIT_PER_MINUTE: '6',
    DAILY_TOKENS_PER_USER: String(3 * ANSWER),
    MODEL_CONCURRENCY: '2',
    APPROVAL_SECONDS: '2',
  };
  ({ stack } = await startStack({ gateways: 2, env }));
});

const usageOf = async (id: string) =>
  (await stack.admin.ok('GET', '/v1/users')).users.find((user: any) => user.id === id).usage;

test("the rate limit counts over all gateways, spares repeats, and is each user's own", async () => {
  const [user, other] = [await stack.signUp(), await stack.signUp()];
  const send = (n: number) =>
    user.at(stack.gateways[n % 2]!.url).post('/v1/tools/create_item', entry(`t${n}`), { 'idempotency-key': `k${n}` });
  const answers = await Promise.all(Array.from({ length: 10 }, (_, n) => send(n)));

  const refused = answers.filter(({ status }) => status === 429);
  expect(refused.map(({ body }) => body.code)).toEqual(Array(4).fill('rate_limited'));
  expect(Number(refused[0]!.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await send(answers.findIndex(({ status }) => status !== 429))).status).toBe(200);
  expect(await user.items()).toHaveLength(6);
  expect((await other.tool('create_item', entry('other'))).success).toBe(true);
});

test('repeats use up none of the rate limit', async () => {
  const user = await stack.signUp();
  const send = (key: string) => user.post('/v1/tools/create_item', entry(key), { 'idempotency-key': key });
  for (const key of [...'aaaaaaaabcdef']) expect((await send(key)).status).toBe(200);
  expect([(await send('g')).status, (await user.items()).length]).toEqual([429, 6]);
});

test("a user's daily tokens end a run midway with the truth, refuse the next, and spare direct calls", async () => {
  const user = await stack.signUp();
  await user.run((await recording(stack, 'first')).message);
  const cut = await user.at(stack.gateways[1]!.url).run((await recording(stack, 'second')).message);
  const refused = await user.post('/v1/runs', { message: '再来' });

  expect(cut).toMatchObject({ status: 'completed', degraded: true, degradedBy: { code: 'quota_exceeded' } });
  expect(cut.reply).toContain('second');
  expect([refused.status, refused.body.code]).toEqual([429, 'quota_exceeded']);
  expect(Number(refused.headers.get('retry-after'))).toBeLessThanOrEqual(86_400);
  await user.tool('create_item', entry('third'));
  expect(await titlesOf(user)).toEqual(['first', 'second', 'third']);
  expect((await usageOf(user.id)).tokensToday).toBe(3 * ANSWER);
});

test('a reply that is cancelled midway still counts', async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('聊聊', [{ text: '这是一段永远也说不完的回答。', hold: 'midway' }]);
  const { id } = await user.begin(script.message);
  for await (const { event } of user.stream('GET', `/v1/runs/${id}/events`)) if (event === 'reply_delta') break;
  await user.at(stack.gateways[1]!.url).ok('POST', `/v1/runs/${id}/cancel`, {});

  expect(await waitFor('its tokens', async () => (await usageOf(user.id)).completionTokens)).toBeGreaterThan(0);
});

test('a model that does not answer holds up no other model and no direct call', async () => {
  const stuck = await stack.model.script('慢', [{ text: '终于', hold: true }]);
  const waiting = [];
  for (let n = 0; n < 6; n++) {
    const user = await stack.signUp();
    waiting.push({ user, id: (await user.begin(stuck.message)).id });
  }
  await stuck.asked(4);

  const user = await stack.signUp();
  expect((await user.run((await recording(stack)).message, { model: MODELS[1] })).status).toBe('completed');
  expect(await titlesOf(user)).toEqual(['coffee']);
  expect(await stuck.requests()).toHaveLength(4);
  await stuck.release();
  for (const { user, id } of waiting) expect((await user.settled(id)).reply).toBe('终于');
});

test('a request for approval expires, and a late yes does nothing', async () => {
  const user = await stack.signUp();
  const { item } = await user.tool('create_item', entry('kept'));
  const calls = [...call('delete_item', { id: item.id }).calls, ...create('after').calls];
  const { id } = await user.begin((await stack.model.script('删掉，再记20元', [{ calls }])).message);
  const expired = await runWhen(user, id, 'the expiry', (run) => run.status === 'completed');

  expect(outcomesOf(expired)).toEqual(['approval_expired', 'approval_expired']);
  expect(await user.ok('POST', `/v1/runs/${id}/approvals`, { approve: true })).toEqual(expired);
  expect(await titlesOf(user)).toEqual(['kept']);
});

test("an approver's request expires too, and leaves their list", async () => {
  await stack.addExecutor({ entry: 'test/stacks/toolsets/desk.ts', tool: 'refund' });
  const [user, manager] = [await stack.signUp(), await stack.signUp({ roles: ['manager'] })];
  const { id } = await user.tool('refund', { order: 'A1' });
  const expired = await runWhen(user, id, 'the expiry', (run) => run.status === 'completed');

  expect(outcomesOf(expired)).toEqual(['approval_expired']);
  expect((await manager.ok('GET', '/v1/approvals')).approvals).toEqual([]);
  const late = await manager.post(`/v1/runs/${id}/approvals`, { approve: true });
  expect(late.body).toMatchObject({ approvals: [{ name: 'refund', state: 'expired' }] });
  expect((await user.tool('list_done')).done).toEqual([]);
});

test("the service's daily tokens refuse a user who has spent none", async () => {
  const [spender, newcomer] = [await stack.signUp(), await stack.signUp()];
  await spender.run((await stack.model.script('聊聊', ['好'])).message);
  const { url } = await stack.addGateway({ DAILY_TOKENS: String(ANSWER) });

  const refused = await newcomer.at(url).post('/v1/runs', { message: '你好' });
  expect([refused.status, refused.body.code]).toEqual([429, 'quota_exceeded']);
});
