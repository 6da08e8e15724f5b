import { setTimeout as sleep } from 'node:timers/promises';
import { call, type RunEvent, type Stack, textOf, type User, waitFor } from '../support/index.js';
import type { Inspector } from '../stacks/support/inspector.js';
import { create, decided, entry, outcomesOf, recording, textOfEvents, titlesOf } from '../stacks/support/ledger.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { UNRULY } from '../stacks/support/unruly.js';

const startStack = stacksOfSuite();
let stack: Stack;
let inspector: Inspector;

beforeAll(async () => {
  ({ stack, inspector } = await startStack({ gateways: 2 }));
  await stack.addExecutor(UNRULY);
  const user = at(await stack.signUp(), 1);
  await waitFor('both toolsets on the second gateway', () => Promise.all([user.items(), user.tool('list_marks')]));
});

const at = (user: User, n: number) => user.at(stack.gateways[n % 2]!.url);
const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);

test('messages of one conversation sent at once run one at a time, and each sees all before it', async () => {
  const user = await stack.signUp();
  const { conversationId } = await user.run((await stack.model.script('开始', ['好'])).message);
  const scripts = await Promise.all(upTo(8).map((n) => stack.model.script('记20元', [create(`t${n}`), `reply ${n}`])));
  await Promise.all(
    scripts.map(({ message }, n) =>
      at(user, n)
        .begin(message, { conversationId })
        .then(({ id }) => user.settled(id)),
    ),
  );

  const { runs } = await user.ok('GET', `/v1/conversations/${conversationId}/runs`);
  expect(runs.map((run: any) => run.status)).toEqual(upTo(9).map(() => 'completed'));
  for (const script of scripts) {
    const earlier = runs.slice(
      0,
      runs.findIndex((run: any) => run.message === script.message),
    );
    const { messages } = (await script.requests())[0]!;
    const replies = messages.filter(({ role, tool_calls }) => role === 'assistant' && !tool_calls).map(textOf);
    expect(replies).toEqual(earlier.map((run: any) => run.reply));
  }
  expect(await titlesOf(user)).toEqual(upTo(8).map((n) => `t${n}`));
});

test('one message sent to both at once under one key is one run', async () => {
  const user = await stack.signUp();
  const { message } = await recording(stack);
  const runs = await Promise.all(upTo(8).map((n) => at(user, n).begin(message, {}, { 'idempotency-key': 'once' })));
  expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
  await user.settled(runs[0].id);
  expect(await titlesOf(user)).toEqual(['coffee']);
});

test('wherever a cancel falls, the run and the ledger agree, and the conversation goes on', async () => {
  const race = async (afterRound: number, delayMs: number) => {
    const user = await stack.signUp();
    const titles = ['a', 'b', 'c'];
    const calls = titles.map((title) => ({ name: 'create_item', args: entry(title) }));
    const script = await stack.model.script('记三笔，各20元', [
      { calls: calls.slice(0, 2) },
      { calls: calls.slice(2) },
      '好了',
    ]);
    const { id, conversationId } = await user.begin(script.message);
    await script.asked(afterRound);
    await sleep(delayMs);
    await Promise.all([0, 1].map((n) => at(user, n).ok('POST', `/v1/runs/${id}/cancel`, {})));
    const run = await decided(user, id);
    const next = await user.begin((await stack.model.script('然后呢', ['没了'])).message, { conversationId });
    expect((await user.settled(next.id)).reply).toBe('没了');
    return { user, told: titles.filter((_title, n) => outcomesOf(run)[n] === true) };
  };
  const races = await Promise.all(upTo(16).map((n) => race(n % 3, n * 3)));

  await inspector.idle('runs', 'tools-ledger');
  for (const { user, told } of races) expect(await titlesOf(user)).toEqual(told);
  expect(stack.model.refusals).toEqual([]);
});

test('cancelling a queued message lets those behind it go on, and tells the model that it was not done', async () => {
  const user = await stack.signUp();
  const first = await stack.model.script('先', [{ text: '好', hold: true }]);
  const [second, third] = [await recording(stack, 'second'), await recording(stack, 'third')];
  const { conversationId } = await user.begin(first.message);
  const queued = await user.begin(second.message, { conversationId });
  const last = await user.begin(third.message, { conversationId });
  await at(user, 1).ok('POST', `/v1/runs/${queued.id}/cancel`, {});
  await first.release();

  await user.settled(last.id);
  expect(await titlesOf(user)).toEqual(['third']);
  expect(JSON.stringify((await third.requests())[0])).toContain('没有做任何更改');
});

test('a client that drops midway resumes on the other gateway, with nothing missed or repeated', async () => {
  const user = await stack.signUp();
  const reply = '记好了，这是一段分成好几块发出的回答。';
  const script = await stack.model.script('记一笔20', [create('coffee'), { text: reply, hold: 'midway' }]);
  const before: RunEvent[] = [];
  for await (const event of user.stream('POST', '/v1/runs', { message: script.message })) {
    before.push(event);
    if (event.event === 'reply_delta') break;
  }
  await script.release();
  const path = `/v1/runs/${before[0]!.data.id}/events`;
  const after = await at(user, 1).events('GET', path, undefined, { 'last-event-id': before.at(-1)!.id! });

  expect(before.map(({ event }) => event)).toEqual(['run_created', 'tool_call', 'tool_result', 'reply_delta']);
  expect(textOfEvents([...before, ...after])).toBe(reply);
  expect([...before, ...after]).toEqual(await user.events('GET', path));

  await inspector.redis.unlink(await inspector.keys(`events:${before[0]!.data.id}`));
  expect(await user.events('GET', path)).toMatchObject([{ event: 'run', data: { reply } }]);
});

test('a client that reads nothing stops no run, and gets every event when it does read', async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('多读点', [
    { calls: upTo(4).map(() => ({ name: 'bulky' })), hold: true },
    '读完了',
  ]);
  const { id } = await user.begin(script.message);
  const stream = at(user, 1).stream('GET', `/v1/runs/${id}/events`);
  await stream.next();
  await script.release();
  await script.asked(2);
  expect((await user.settled(id)).reply).toBe('读完了');

  const events = [];
  for await (const { event } of stream) events.push(event);
  expect(events).toEqual([
    ...upTo(4).map(() => 'tool_call'),
    ...upTo(4).map(() => 'tool_result'),
    'reply_delta',
    'run',
  ]);
});

test('clients that vanish leave no listener behind', async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('等等', [{ text: '好', hold: true }]);
  const { id } = await user.begin(script.message);
  const isFollowed = async () => ((await inspector.redis.pubsub('CHANNELS', `*:events:${id}`)) as []).length > 0;
  const streams = upTo(20).map((n) => at(user, n).stream('GET', `/v1/runs/${id}/events`));
  await Promise.all(streams.map((stream) => stream.next()));
  await waitFor('a subscription', isFollowed);

  await Promise.all(streams.map((stream) => stream.return(undefined)));
  await waitFor('no subscription', async () => !(await isFollowed()));
  await script.release();
  expect((await user.settled(id)).reply).toBe('好');
});

test('a request for approval outlives every process and all of Redis, and is approved once', async () => {
  const user = await stack.signUp();
  const { item } = await user.tool('create_item', entry('old'));
  const script = await stack.model.script('删掉', [call('delete_item', { id: item.id }), '删了']);
  const asking = await user.settled((await user.begin(script.message)).id);
  const services = [...stack.gateways, stack.executors[0]!];
  await Promise.all(services.map((service) => service.kill()));
  await inspector.redis.unlink(await inspector.keys());
  await Promise.all(services.map((service) => service.start()));

  expect(asking.status).toBe('awaiting_approval');
  expect(await user.settled(asking.id)).toEqual(asking);
  const approve = (n: number) => at(user, n).events('POST', `/v1/runs/${asking.id}/approvals`, { approve: true });
  for (const events of await Promise.all(upTo(4).map(approve))) {
    expect(events[0]!.event).toBe('run_created');
    expect(events.at(-1)!.data).toMatchObject({ reply: '删了', toolCalls: [{ result: { success: true } }] });
  }
  expect(await titlesOf(user)).toEqual([]);
});

test('a message that comes just after the first toolset was announced is offered its tools', async () => {
  const { stack, inspector } = await startStack();
  const user = await stack.signUp();
  const { message } = await stack.model.script('记20元', [create('first'), '好']);
  const toolsets = inspector.collection('shared', 'toolsets');
  const ledger = await toolsets.findOne({});
  await waitFor('the gateway to know no tool', async () => {
    await toolsets.deleteMany({});
    return (await user.ok('GET', '/v1/tools')).tools.length === 0;
  });

  await toolsets.replaceOne({ _id: ledger._id }, ledger, { upsert: true });
  expect(outcomesOf(await user.run(message))).toEqual([true]);
});
