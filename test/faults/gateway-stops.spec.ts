import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, call, type Gateway, type Stack, type User } from '../support/index.js';
import { create, entry, outcomesOf, titlesOf } from '../stacks/support/ledger.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { heldAt, release, stopMark, withStopPoints } from './support/stop-points.js';

/** A careful frontend: when its gateway stops answering, it sends the same request to the next. */
class Frontend {
  constructor(
    readonly user: User,
    private readonly next: Promise<Gateway>,
  ) {}

  async send(method: string, path: string, body?: object, headers?: Record<string, string>): Promise<any> {
    const answer = await Promise.race([
      this.user.send(method, path, body, headers).catch(() => new Promise<Answer>(() => undefined)),
      this.next.then(({ url }) => this.user.at(url).send(method, path, body, headers)),
    ]);
    if (answer.status === 503) return sleep(200).then(() => this.send(method, path, body, headers));
    expect(answer.status).toBeLessThan(300);
    return answer.body;
  }

  begin(path: string, body: object, key = 'first') {
    return this.send('POST', path, body, { 'idempotency-key': key, prefer: 'respond-async' });
  }

  async settled(id: string) {
    await this.send('GET', `/v1/runs/${id}/events`);
    return this.send('GET', `/v1/runs/${id}`);
  }
}

/** Each gives its run, and says what the run and the ledger must hold in the end. */
type Scene = (stack: Stack, frontend: Frontend, mark: string) => Promise<{ run: any; expected: object }>;

const inTurn =
  (marked: 'first' | 'second'): Scene =>
  async ({ model }, frontend, mark) => {
    const first = await model.script(`20元 ${marked === 'first' ? mark : '先'}`, [
      { ...create('first'), hold: true },
      '好了',
    ]);
    const second = await model.script(`20元 ${marked === 'second' ? mark : '后'}`, [create('second'), '好了']);
    const { id, conversationId } = await frontend.begin('/v1/runs', { message: first.message });
    const next = await frontend.begin('/v1/runs', { message: second.message, conversationId }, 'second');
    await first.release();
    const runs = { first: await frontend.settled(id), second: await frontend.settled(next.id) };
    return { run: runs[marked], expected: { status: 'completed', outcomes: [true], titles: ['first', 'second'] } };
  };

const scenes: Record<string, Scene> = {
  ahead: inTurn('first'),
  behind: inTurn('second'),

  async writes({ model }, frontend, mark) {
    // Like a real model, it words a call differently each time that it is asked.
    const fresh = (title: string) => ({ name: 'create_item', args: { ...entry(title), remark: crypto.randomUUID() } });
    const steps = () => [{ calls: [fresh('a'), fresh('b')] }, { calls: [fresh('c'), { name: 'get_summary' }] }];
    const { message } = model.on(`20元 ${mark}`, ({ round }) => steps()[round] ?? '好了');
    const { id } = await frontend.begin('/v1/runs', { message });
    const expected = { status: 'completed', outcomes: [true, true, true, true], titles: ['a', 'b', 'c'] };
    return { run: await frontend.settled(id), expected };
  },

  async approval({ model }, frontend, mark) {
    const { item } = await frontend.user.tool('create_item', entry('old'));
    const { message } = await model.script(`20元 ${mark}`, [
      call('delete_item', { id: item.id }),
      create('new'),
      '好了',
    ]);
    const { id } = await frontend.begin('/v1/runs', { message });
    await frontend.settled(id);
    await frontend.begin(`/v1/runs/${id}/approvals`, { approve: true }, 'answer');
    const expected = { status: 'completed', outcomes: [true, true], titles: ['new'] };
    return { run: await frontend.settled(id), expected };
  },

  async cancelled({ model }, frontend, mark) {
    const script = await model.script(`20元 ${mark}`, [{ ...create('never'), hold: true }, '好了']);
    const { id } = await frontend.begin('/v1/runs', { message: script.message });
    await frontend.send('POST', `/v1/runs/${id}/cancel`, {});
    await script.release();
    return { run: await frontend.settled(id), expected: { status: 'cancelled', outcomes: [], titles: [] } };
  },

  async direct(_stack, frontend, mark) {
    const answer = await frontend.begin('/v1/tools/create_item', entry(mark));
    // A repeat that comes after the end is given the result, and no run.
    const run = answer.success
      ? { status: 'completed', toolCalls: [{ result: answer }] }
      : await frontend.settled(answer.id);
    return { run, expected: { status: 'completed', outcomes: [true], titles: [mark] } };
  },
};

const startStack = stacksOfSuite();

test.concurrent.each(['killed', 'paused'])('a gateway %s before and after each write of a run', async (fault) => {
  const { stack, inspector } = await startStack({ gateways: 0 });
  const doomed = await stack.addGateway(withStopPoints('gateway'));
  await stack.waitForTool('create_item');
  let takeOver!: (gateway: Gateway) => void;
  const next = new Promise<Gateway>((resolve) => (takeOver = resolve));
  const play = async (scene: Scene, mark: string) => {
    const user = await stack.signUp();
    return { mark, user, ...(await scene(stack, new Frontend(user, next), mark)) };
  };

  // An undisturbed run shows how often each scene stores it.
  const points = [];
  for (const [name, scene] of Object.entries(scenes)) {
    const { run } = await play(scene, 'undisturbed');
    const { version } = await inspector.collection('gateway', 'runs').findOne({ _id: run.id });
    for (let n = 1; n <= version; n++) {
      for (const side of ['before', 'after']) points.push({ scene, mark: stopMark(`${side}-${n}`, name) });
    }
  }
  expect(points.length).toBeGreaterThan(30);
  const marks = points.map(({ mark }) => mark);
  const playing = Promise.all(points.map(({ scene, mark }) => play(scene, mark)));
  await Promise.race([heldAt(doomed, marks), playing]);

  if (fault === 'killed') await doomed.kill();
  else doomed.pause();
  const { url } = await stack.addGateway().then((gateway) => (takeOver(gateway), gateway));
  const played = await playing;
  if (fault === 'paused') {
    await release(doomed, marks);
    await doomed.stop();
  }
  await inspector.idle('runs', 'tools-ledger');

  for (const { mark, user, run, expected } of played) {
    const found = { status: run.status, outcomes: outcomesOf(run), titles: await titlesOf(user.at(url)) };
    expect({ mark, ...found }).toEqual({ mark, ...expected });
    if (run.id) expect(await user.at(url).ok('GET', `/v1/runs/${run.id}`)).toEqual(run);
  }
  expect(stack.model.refusals).toEqual([]);
});

test.concurrent('the model is not asked until the run is stored', async () => {
  const { stack } = await startStack({ gateways: 0 });
  const gateway = await stack.addGateway(withStopPoints('gateway'));
  await stack.waitForTool('create_item');
  const [user, mark] = [await stack.signUp(), stopMark('after-1')];
  const script = await stack.model.script(`你好 ${mark}`, ['你好']);

  const answered = user.run(script.message);
  await heldAt(gateway, [mark]);
  expect(await script.requests()).toEqual([]);
  await release(gateway, [mark]);
  expect(await answered).toMatchObject({ status: 'completed', reply: '你好' });
});

test.concurrent('a message that races the deletion of its conversation is refused, and leaves no run', async () => {
  const { stack, inspector } = await startStack({ gateways: 0 });
  const gateway = await stack.addGateway(withStopPoints('gateway'));
  await stack.waitForTool('create_item');
  const user = await stack.signUp();
  const { conversationId } = await user.run((await stack.model.script('你好', ['你好'])).message);
  const marks = [stopMark('before-1'), stopMark('after-1')];
  const scripts = await Promise.all(marks.map((mark) => stack.model.script(`20元 ${mark}`, [create('never'), '好了'])));

  const answers = Promise.all(scripts.map(({ message }) => user.post('/v1/runs', { message, conversationId })));
  await heldAt(gateway, marks);
  expect((await user.send('DELETE', `/v1/conversations/${conversationId}`)).status).toBe(204);
  await release(gateway, marks);
  expect((await answers).map(({ status }) => status)).toEqual([404, 404]);
  expect(await inspector.collection('gateway', 'runs').countDocuments({ conversationId })).toBe(0);
  expect(await titlesOf(user)).toEqual([]);
});

test.concurrent('a job and an event that release 0.2 left in Redis do no harm', async () => {
  const { stack, inspector } = await startStack({ gateways: 0 });
  const doomed = await stack.addGateway(withStopPoints('gateway'));
  await stack.waitForTool('create_item');
  const [user, mark] = [await stack.signUp(), stopMark('after-2')];
  const { id } = await user.begin((await stack.model.script(`20元 ${mark}`, [create('once'), '好了'])).message);
  await heldAt(doomed, [mark]);
  await doomed.kill();
  // That release called the fencing token `ticket`.
  await inspector.queue('runs').add('step', { runId: id, ticket: 2 }, { jobId: `${id}-t2`, removeOnComplete: true });
  const [log] = await inspector.keys(`events:${id}`);
  await inspector.redis.xadd(
    log!,
    '*',
    'event',
    JSON.stringify({ name: 'reply_delta', data: { text: '旧' }, ticket: 2 }),
  );

  const moved = user.at((await stack.addGateway()).url);
  const events = await moved.events('GET', `/v1/runs/${id}/events`);
  const kept = events.slice(events.findLastIndex(({ event }) => event === 'reply_reset') + 1);
  expect(kept.flatMap(({ event, data }) => (event === 'reply_delta' ? [data.text] : [])).join('')).toBe('好了');
  expect([events.at(-1)!.data.status, await titlesOf(moved)]).toEqual(['completed', ['once']]);
});

test.concurrent('a step goes on to the model when the last call is declined just before its save', async () => {
  const { stack } = await startStack({ gateways: 0 });
  const held = await stack.addGateway(withStopPoints('gateway'));
  await stack.waitForTool('create_item');
  const user = await stack.signUp();
  const added = await Promise.all(['a', 'b'].map((title) => user.tool('create_item', entry(title))));
  const calls = added.map(({ item }) => ({ name: 'delete_item', args: { id: item.id } }));
  // The run is stored as it begins, previews, asks and sends the first call. The fifth write has that call's result.
  const mark = stopMark('before-5');
  const { id, pendingApprovals } = await user.run((await stack.model.script(mark, [{ calls }, '好了'])).message);
  const answer = (who: User, n: number, approve: boolean) => {
    const { toolCallId } = pendingApprovals[n];
    return who.post(`/v1/runs/${id}/approvals`, { approve, toolCallId }, { prefer: 'respond-async' });
  };
  await answer(user, 0, true);
  await heldAt(held, [mark]);
  const other = await stack.addGateway();
  await answer(user.at(other.url), 1, false);
  // Only this gateway has a sweep, which would hide a step that gave up.
  await other.stop();
  await release(held, [mark]);
  const run = (await user.events('GET', `/v1/runs/${id}/events`)).at(-1)!.data;
  expect([run.status, await titlesOf(user)]).toEqual(['completed', ['b']]);
});
