import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { call, ROOT, type Stack, Tallyline, type User, waitFor } from '../support/index.js';
import { connectMcp } from '../support/mcp.js';
import type { Inspector } from '../stacks/support/inspector.js';
import { decided, outcomesOf, runWhen } from '../stacks/support/ledger.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { heldAt, stopMark, withStopPoints } from './support/stop-points.js';
import { signal, startsOf } from '../stacks/support/unruly.js';

const DEADLINE_MS = 10_000;
const SLOW = { entry: 'test/faults/support/slow-executor.ts', tool: 'report' };
const LATER = { prefer: 'respond-async' };
const startStack = stacksOfSuite();

let stack: Stack;
let inspector: Inspector;

beforeAll(async () => {
  ({ stack, inspector } = await startStack({ executors: 0, env: { CALL_DEADLINE_SECONDS: `${DEADLINE_MS / 1000}` } }));
  await stack.addExecutor(SLOW);
});

const newCase = async () => ({ user: await stack.signUp(), job: randomUUID() });
const begun = (runId: string) => waitFor('the tool to begin', () => startsOf(stack, runId));
const stopped = (runId: string) =>
  waitFor('the tool to stop', () => stack.executors[0]!.log().includes(`stopped ${runId}`));
const say = async (user: User, steps: any[], fields = {}) =>
  user.run((await stack.model.script('go', steps)).message, fields);
const unknownOf = async (user: User) =>
  (await stack.admin.ok('GET', '/v1/unknown-outcomes')).outcomes.filter(({ userId }: any) => userId === user.id);
const asAdmin = (...args: string[]) =>
  new Tallyline(args, { cwd: stack.dir, env: { TALLYLINE_URL: stack.url, ADMIN_TOKEN: stack.env.ADMIN_TOKEN } }).ended;

test.concurrent("a write is not timed out behind a dead executor's transaction that MongoDB will not end", async () => {
  const { stack } = await startStack({ executors: 0 });
  const doomed = await stack.addExecutor({ ...SLOW, env: withStopPoints('executor') });
  const [user, job] = [await stack.signUp(), stopMark('before-commit')];
  const { id } = await user.tool('jot', { job }, LATER);
  await heldAt(doomed, [job]);
  await doomed.kill();

  const NODE_OPTIONS = `--import ${pathToFileURL(join(ROOT, 'test/faults/support/no-kill-sessions.mjs'))}`;
  const helpless = await stack.addExecutor({ ...SLOW, env: { NODE_OPTIONS } });
  // MongoDB ends the transaction by itself after a minute, which a slow machine may take to get here.
  const hasWaited = async () =>
    helpless.log().includes('the job waits') || (await user.ok('GET', `/v1/runs/${id}`)).reply;
  await waitFor('the write to outlast its timeout', hasWaited, 90_000);
  await stack.addExecutor(SLOW);
  await helpless.stop();
  expect(outcomesOf(await user.settled(id))).toEqual([true]);
});

describe('a long call', () => {
  test.concurrent('outlasts the deadline for beginning, and lets the next message pass', async () => {
    const { user, job } = await newCase();
    const { id, conversationId } = await user.begin(
      (await stack.model.script('go', [call('report', { job }), 'Here.'])).message,
    );
    await begun(id);
    const overdueAt = Date.now() + DEADLINE_MS + 2500;

    const next = await stack.model.script('meanwhile', ['Still here.']);
    expect(await user.run(next.message, { conversationId })).toMatchObject({ reply: 'Still here.' });
    expect(JSON.stringify(await next.requests())).toContain('still under way');

    await waitFor('the deadline to pass', () => Date.now() > overdueAt);
    signal(stack, job);
    const run = await user.settled(id);
    expect([run.reply, ...outcomesOf(run), startsOf(stack, id)]).toEqual(['Here.', true, 1]);
  });

  test.concurrent.each([
    ['report', 'cancelled'],
    ['store', 'cancelled'],
    ['pay_keyed', 'outcome_unknown'],
  ])('of %s hears of a cancel, and ends as %s', async (tool, code) => {
    const { user, job } = await newCase();
    const { id } = await user.tool(tool, { job }, LATER);
    await begun(id);
    await user.ok('POST', `/v1/runs/${id}/cancel`, {});
    await stopped(id);
    if (code === 'cancelled') await decided(user, id);
    else await waitFor('its retries to end', async () => (await unknownOf(user))[0]?.retrying === false);
    const run = await user.settled(id);
    expect([...outcomesOf(run), startsOf(stack, id)]).toEqual([code, 1]);
    expect(run.reply.includes('没有做任何更改')).toBe(code === 'cancelled');
  });

  test.concurrent.each(['legacy', 'modern'] as const)('shows its progress to a %s MCP client', async (era) => {
    const { user, job } = await newCase();
    const client = await connectMcp(user, era);
    const heard: any[] = [];
    const onprogress = (progress: object) => void (heard.push(progress) === 2 && signal(stack, job));
    const result = await client.callTool({ name: 'report', arguments: { job } }, { onprogress });
    await client.close();
    expect(result.structuredContent).toMatchObject({ success: true });
    expect(heard.slice(0, 2)).toMatchObject([{ progress: 1, message: job }, { message: job }]);
  });

  test.concurrent('stops when its MCP client gives up on a read', async () => {
    const { user, job } = await newCase();
    const client = await connectMcp(user, 'modern');
    const giveUp = new AbortController();
    const options = { onprogress: () => giveUp.abort(), signal: giveUp.signal };
    await expect(client.callTool({ name: 'report', arguments: { job } }, options)).rejects.toThrow();
    await stopped((await inspector.collection('gateway', 'runs').findOne({ userId: user.id }))._id);
    await client.close();
  });

  test.concurrent('that only reads, and runs out of time, says so', async () => {
    const { user, job } = await newCase();
    expect(await user.post('/v1/tools/glance', { job })).toMatchObject({ status: 504, body: { code: 'timed_out' } });
  });
});

describe('an unknown outcome', () => {
  test.concurrent('gives way to a late result, for a repeat of the request too', async () => {
    const { user, job } = await newCase();
    const send = () => user.post('/v1/tools/pay', { job }, { 'idempotency-key': job });
    const { status, body } = await send();
    expect([status, body.code]).toEqual([504, 'outcome_unknown']);
    expect(await unknownOf(user)).toMatchObject([{ runId: body.runId, tool: 'pay', args: { job }, tries: 1 }]);

    signal(stack, job);
    expect((await decided(user, body.runId)).reply).toBe(`Finished ${job}.`);
    expect([(await send()).status, await unknownOf(user), startsOf(stack, body.runId)]).toEqual([200, [], 1]);
  });

  test.concurrent("is settled by an operator, whose word gives way only to the tool's", async () => {
    const { user, job } = await newCase();
    const { runId } = (await user.post('/v1/tools/pay', { job })).body;
    const [{ id }] = await unknownOf(user);
    expect((await asAdmin('outcomes', 'list')).stdout).toMatch(new RegExp(`${id}.*pay.*${job}.*No result within`));
    expect((await user.post(`/v1/unknown-outcomes/${id}`, { done: true })).status).toBe(401);

    await asAdmin('outcomes', 'settle', id, 'not-done', '--message', 'The bank has no record.');
    expect((await user.settled(runId)).toolCalls[0].result).toEqual({
      success: false,
      code: 'not_done',
      message: 'The bank has no record.',
      settledBy: 'operator',
    });
    expect(await unknownOf(user)).toEqual([]);

    signal(stack, job);
    await runWhen(user, runId, "the tool's result", (run) => run.toolCalls[0].result.success);
    expect((await stack.admin.post(`/v1/unknown-outcomes/${id}`, { done: false })).status).toBe(409);
  });

  test.concurrent('keeps a model from repeating the call unasked, in a later message too', async () => {
    const { user, job } = await newCase();
    const { conversationId, ...first } = await say(user, [call('pay', { job }), 'I cannot tell.']);
    expect(outcomesOf(first)).toEqual(['outcome_unknown']);

    const again = await say(user, [call('pay', { job, note: 'again' }), 'Paid.'], { conversationId });
    expect(again.pendingApprovals).toMatchObject([{ description: expect.stringContaining('可能已经执行') }]);
    expect(startsOf(stack, again.id)).toBe(0);
    signal(stack, job);
    expect(outcomesOf(await user.ok('POST', `/v1/runs/${again.id}/approvals`, { approve: true }))).toEqual([true]);
  });
});

describe('a secret argument', () => {
  const leaksOf = async (password: string) => [
    ...(await inspector.placesOf(password)),
    ...[...stack.gateways, ...stack.executors]
      .filter((each) => each.log().includes(password))
      .map(({ spec }) => spec.name),
  ];

  test.concurrent('reaches its tool, and is nowhere once the call has ended, however it ends', async () => {
    const { user, job } = await newCase();
    const password = randomUUID();
    const { id } = await user.tool('unzip', { job, password }, { ...LATER, 'idempotency-key': job });
    await begun(id);
    expect(await leaksOf(password)).toEqual([`${stack.env.NAMESPACE}:secrets:${id}`]);
    signal(stack, job);
    expect((await user.settled(id)).toolCalls[0]).toMatchObject({ args: { job }, result: { length: 36 } });

    expect((await user.post('/v1/tools/unzip', { job, password: `wrong-${password}` })).status).toBe(502);
    const left = await user.tool('unzip', { job: 'never', password }, LATER);
    await user.ok('POST', `/v1/runs/${left.id}/cancel`, {});
    await decided(user, left.id);
    expect(await leaksOf(password)).toEqual([]);
  });

  test.concurrent('is offered to no model, and taken from none', async () => {
    const { user, job } = await newCase();
    const script = await stack.model.script('go', [call('unzip', { job, password: 'guess' }), 'No.']);
    const run = await user.run(script.message);
    expect([...outcomesOf(run), startsOf(stack, run.id)]).toEqual(['invalid_arguments', 0]);
    const client = await connectMcp(user, 'modern');
    expect(JSON.stringify([(await script.requests())[0].tools, await client.listTools()])).not.toContain('password');
    await client.close();
  });
});
