import { setTimeout as sleep } from 'node:timers/promises';
import { Api, type RunEvent, Stack, type User, waitFor } from '../support/index.js';
import { dispatched, entry, outcomesOf, recording, textOfEvents, titlesOf } from '../stacks/support/ledger.js';
import { steadyUse } from './support/steady-use.js';

let stack: Stack;

beforeAll(async () => {
  stack = await Stack.start();
});
afterAll(() => stack.stop());

const health = async (kind: string) => (await new Api(stack.url).get(`/health/${kind}`)).status;
const recovered = () => waitFor('recovery', async () => (await health('ready')) === 200, 60_000);
beforeEach(recovered);

/** It is refused while the store is still away, so it has not waited for it. */
async function expectRefusal(user: User) {
  await waitFor('the outage to show', async () => (await health('ready')) === 503);
  const { status, headers, body } = await user.post('/v1/tools/create_item', entry('refused'));
  expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'unavailable', '2']);
  expect(await health('live')).toBe(200);
}

describe.each(['mongo', 'redis'] as const)(
  'while %s is away, requests get 503, and no write is lost or doubled',
  (name) => {
    test('killed and restarted', async () => {
      const user = await stack.signUp();
      const finish = await steadyUse(stack);
      await stack[name].kill();
      await expectRefusal(user).finally(() => stack[name].start());
      await recovered();
      await finish();
      expect(await titlesOf(user)).toEqual([]);
    });

    test('frozen', async () => {
      const user = await stack.signUp();
      const finish = await steadyUse(stack);
      stack[name].pause();
      await expectRefusal(user).finally(() => stack[name].resume());
      await recovered();
      await finish();
    });
  },
);

test('a gateway that was itself held up does not blame its stores', async () => {
  const user = await stack.signUp();
  const gateway = stack.gateways[0]!;
  gateway.pause();
  const asking = user.get('/v1/me');
  // Two of MongoDB's heartbeats.
  await sleep(2100);
  gateway.resume();
  expect((await asking).status).toBe(200);
});

test("an outage of MongoDB uses up none of a call's tries", async () => {
  const user = await stack.signUp();
  const executor = stack.executors[0]!;
  executor.pause();
  const { id } = await user.begin((await recording(stack)).message);
  await dispatched(user, id);
  await stack.mongo.kill();
  executor.resume();
  const deliveries = () =>
    executor
      .log()
      .split('\n')
      .filter((line) => line.includes(id) && line.includes('waits'));
  await waitFor('more deliveries than it has tries', () => deliveries().length > 3, 90_000).finally(() =>
    stack.mongo.start(),
  );
  await recovered();

  expect(outcomesOf(await user.settled(id))).toEqual([true]);
  expect(await titlesOf(user)).toEqual(['coffee']);
});

test('an emptied Redis loses no waiting call, no queued message, no tool and none of a streamed reply', async () => {
  const user = await stack.signUp();
  const reply = '这是一段分成好几块发出的回答，中途遇上了一次故障。';
  const talk = await stack.model.script('聊聊', [{ text: reply, hold: 'midway' }]);
  const events: RunEvent[] = [];
  const streaming = (async () => {
    for await (const event of user.stream('POST', '/v1/runs', { message: talk.message })) events.push(event);
  })();
  await waitFor('some text', () => textOfEvents(events));
  await stack.executors[0]!.kill();
  const first = await user.begin((await recording(stack, 'first')).message);
  const second = await user.begin((await recording(stack, 'second')).message, { conversationId: first.conversationId });
  await dispatched(user, first.id);

  await stack.redis.kill();
  await talk.release();
  // The reply is stored with no Redis to tell.
  await Promise.race([streaming, sleep(500)]);
  await stack.redis.start();
  await recovered();
  expect((await user.ok('GET', '/v1/tools')).tools).toContainEqual(expect.objectContaining({ name: 'create_item' }));
  await stack.executors[0]!.start();

  expect(await user.settled(second.id)).toMatchObject({ status: 'completed', degraded: false });
  expect(await titlesOf(user)).toEqual(['first', 'second']);
  await streaming;
  expect(textOfEvents(events)).toBe(reply);
  expect(events.at(-1)).toMatchObject({ event: 'run', data: { reply } });
});
