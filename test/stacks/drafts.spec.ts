// Captured drafts that nobody answers: how long they wait, and how many may.
import { call, type Stack, type User, waitFor } from '../support/index.js';
import type { Inspector } from './support/inspector.js';
import { stacksOfSuite } from './support/stacks.js';

const WEEK_MS = 7 * 86_400_000;
const startStack = stacksOfSuite();
let stack: Stack;
let inspector: Inspector;

/** No message has these amounts, so a model that insists on them makes drafts. */
const unsupported = (amount: number) => call('create_item', { category: '餐饮', title: `饭${amount}`, amount });

beforeAll(async () => {
  ({ stack, inspector } = await startStack({ env: { APPROVAL_SECONDS: '1' } }));
  stack.model.otherwise(({ round, message }) => {
    if (round > 1) return '好';
    return message.includes('两顿')
      ? { calls: [77, 88].flatMap((amount) => unsupported(amount).calls) }
      : unsupported(77);
  });
});

const capture = (user: User, text: string, key = text) =>
  user.post('/v1/capture', { text }, { 'idempotency-key': encodeURIComponent(key) });
const draftsOf = async (user: User) => (await user.ok('GET', '/v1/approvals')).approvals;

/** Moves a run's stored deadlines back, as if that much time had passed. */
async function age(runId: string, ms: number): Promise<void> {
  const runs = inspector.collection('gateway', 'runs');
  const { rounds } = await runs.findOne({ _id: runId });
  const aged = JSON.parse(rounds, (name, value) => (name === 'expiresAtMs' ? value - ms : value));
  // A new version outdates the gateway's cached copy.
  await runs.updateOne(
    { _id: runId },
    { $set: { rounds: JSON.stringify(aged) }, $inc: { 'open.deadlineMs': -ms, version: 1 } },
  );
}

const ended = (user: User, runId: string) =>
  waitFor('the end of the run', async () => {
    const run = await user.ok('GET', `/v1/runs/${runId}`);
    return run.status === 'completed' && run;
  });

it('waits 7 days, whatever APPROVAL_SECONDS is, and is then listed as not added', async () => {
  const user = await stack.signUp();
  const before = Date.now();
  expect((await capture(user, '午饭35')).body.status).toBe('waiting');
  const [{ runId, expiresAt }] = await draftsOf(user);
  expect(Date.parse(expiresAt) - WEEK_MS).toBeGreaterThanOrEqual(before);
  expect(Date.parse(expiresAt) - WEEK_MS).toBeLessThanOrEqual(Date.now());

  await age(runId, WEEK_MS);
  expect((await ended(user, runId)).toolCalls.at(-1).result.code).toBe('approval_expired');
  await user.post(`/v1/runs/${runId}/approvals`, { approve: true });
  expect([await draftsOf(user), await user.items()]).toEqual([[], []]);
  expect((await user.ok('GET', '/v1/capture')).runs).toMatchObject([{ id: runId }]);
});

it('records once what was confirmed out of turn, when the draft before it expires', async () => {
  const user = await stack.signUp();
  await capture(user, '两顿饭，午饭35，晚饭40');
  const { runId, toolCallId } = (await draftsOf(user)).find(({ args }: any) => args.amount === 88);
  await user.ok('POST', `/v1/runs/${runId}/approvals`, { approve: true, toolCallId });
  expect(await user.items()).toEqual([]);

  await age(runId, WEEK_MS);
  await ended(user, runId);
  await user.post(`/v1/runs/${runId}/approvals`, { approve: true, toolCallId });
  expect(await user.items()).toMatchObject([{ amount: 88 }]);
  expect((await user.ok('GET', '/v1/capture')).runs).toMatchObject([{ id: runId }]);
});

it("takes 500 of a user's, and then only resends until one is answered", async () => {
  const [user, other] = [await stack.signUp(), await stack.signUp()];
  const send = (n: number) => capture(user, '午饭35', String(n));
  const statuses = new Set<string>();
  for (let first = 0; first < 500; first += 20) {
    const answers = await Promise.all(Array.from({ length: 20 }, (_, n) => send(first + n)));
    for (const { body } of answers) statuses.add(body.status);
  }
  expect([...statuses]).toEqual(['waiting']);

  expect(await send(500)).toMatchObject({ status: 429, body: { code: 'too_many_at_once' } });
  expect((await send(0)).body).toMatchObject({ status: 'waiting', repeat: true });
  expect((await capture(other, '午饭35')).body.status).toBe('waiting');
  await user.ok('POST', `/v1/runs/${(await draftsOf(user))[0].runId}/approvals`, { approve: false });
  expect([(await send(500)).body.status, (await send(501)).status]).toEqual(['waiting', 429]);
});
