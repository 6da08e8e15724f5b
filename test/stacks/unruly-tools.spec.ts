import { call, type Stack, waitFor } from '../support/index.js';
import type { Inspector } from './support/inspector.js';
import { outcomesOf } from './support/ledger.js';
import { stacksOfSuite } from './support/stacks.js';
import { marksOf, signal, startsOf, UNRULY } from './support/unruly.js';

const BOARD = '/admin/queues/api/queues';
const startStack = stacksOfSuite();

async function unrulyStack() {
  const started = await startStack({ executors: 0 });
  await started.stack.addExecutor(UNRULY);
  return started;
}

async function send(stack: Stack, tool: string, text: string) {
  const user = await stack.signUp();
  const script = stack.model.on('做吧', ({ results: [result] }) => result?.message ?? call(tool, { text }));
  return { user, id: (await user.begin(script.message)).id };
}

async function failedJobOnBoard(stack: Stack, runId: string) {
  const { queues } = await stack.admin.ok('GET', `${BOARD}?activeQueue=tools-unruly&status=failed`);
  return queues.find(({ name }: any) => name === 'tools-unruly').jobs.find(({ id }: any) => id.startsWith(runId));
}

let stack: Stack;
let inspector: Inspector;

beforeAll(async () => {
  ({ stack, inspector } = await unrulyStack());
});

test.concurrent(
  'a tool that kills its executor every time fails alone, after bounded tries',
  async () => {
    const { stack } = await unrulyStack();
    const executor = stack.executors[0]!;
    executor.onCrash = () => void executor.start().catch(() => undefined);
    const neighbour = await send(stack, 'waits', 'neighbour');
    await waitFor('the neighbour to begin', () => startsOf(stack, neighbour.id));
    const killer = await send(stack, 'kills', 'killer');
    await waitFor('a second death', () => startsOf(stack, killer.id) > 1, 100_000);
    signal(stack, 'neighbour');

    expect(outcomesOf(await killer.user.settled(killer.id, 200_000))).toEqual(['tool_failed']);
    expect(startsOf(stack, killer.id)).toBeLessThanOrEqual(4);
    expect(await failedJobOnBoard(stack, killer.id)).toMatchObject({ name: 'kills' });
    expect(await marksOf(killer.user)).toEqual([]);
    expect(outcomesOf(await neighbour.user.settled(neighbour.id))).toEqual([true]);
    expect(await marksOf(neighbour.user)).toEqual(['neighbour']);
  },
  300_000,
);

test.concurrent('a write that throws is not run again, and a retry from Bull Board lands nothing', async () => {
  const { user, id } = await send(stack, 'throws', 'my-private-words');
  const run = await user.settled(id);
  expect([run.status, ...outcomesOf(run), startsOf(stack, id)]).toEqual(['completed', 'tool_failed', 1]);
  const job = await failedJobOnBoard(stack, id);
  expect(job.failedReason).toContain('Cannot take');
  expect(stack.executors[0]!.log()).not.toContain('my-private-words');

  signal(stack, 'mended');
  await stack.admin.ok('PUT', `${BOARD}/tools-unruly/${job.id}/retry`);
  await waitFor('the retry', async () => (await inspector.queue('tools-unruly').getJobState(job.id)) === 'completed');

  expect(await marksOf(user)).toEqual([]);
  expect(await user.settled(id)).toEqual(run);
  await user.tool('throws', { text: 'sent again' });
  expect(await marksOf(user)).toEqual(['sent again']);
});

test.concurrent('a tool that hangs times out, and what it had changed is rolled back', async () => {
  const { user, id } = await send(stack, 'hangs', 'half done');
  expect(outcomesOf(await user.settled(id))).toEqual(['timed_out']);
  expect(await failedJobOnBoard(stack, id)).toMatchObject({ name: 'hangs' });
  expect(await marksOf(user)).toEqual([]);
});

test.concurrent('a job delivered twice at once, and once more afterwards, has one effect and one result', async () => {
  const { user, id } = await send(stack, 'waits', 'twice');
  const queue = inspector.queue('tools-unruly');
  const job = await waitFor('its job', async () => (await queue.getActive()).find((each) => each.id!.startsWith(id)));
  const twin = await queue.add(job.name, job.data);
  await waitFor('both to be in their transactions', () => startsOf(stack, id) >= 2);
  signal(stack, 'twice');
  const { result } = (await user.settled(id)).toolCalls[0];
  const late = await queue.add(job.name, job.data);

  for (const copy of [twin, late]) {
    expect(await waitFor('a result', async () => (await queue.getJob(copy.id!))?.returnvalue)).toEqual(result);
  }
  expect(await marksOf(user)).toEqual(['twice']);
});

test.concurrent('a step delivered twice at once takes one answer of the model', async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('问', [[{ ...call('waits', { text: 'late' }), hold: true }, '答']]);
  signal(stack, 'late');
  const { id } = await user.begin(script.message);
  const isFirstUnderWay = async () => (await inspector.keys(`lease:${id}:*`)).length > 0;
  await script.asked();
  await waitFor("the first step's lease", isFirstUnderWay);
  const { fencingToken } = await inspector.collection('gateway', 'runs').findOne({ _id: id });
  await inspector.queue('runs').add('step', { runId: id, fencingToken }, { removeOnComplete: true });
  const run = await user.settled(id);
  await script.release();
  await waitFor('the first step to end', async () => !(await isFirstUnderWay()));

  expect(run).toMatchObject({ reply: '答', toolCalls: [] });
  expect(await user.settled(id)).toEqual(run);
  expect(await marksOf(user)).toEqual([]);
});
