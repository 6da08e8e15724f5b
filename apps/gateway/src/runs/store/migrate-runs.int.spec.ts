import type { Connection } from 'mongoose';
import { checkFormats, connectMongo, createLogger, MIGRATION_NEEDED, readSettings, storeSettings } from '#platform';
import { uniqueNamespace } from '../../../../../test/support/index.js';
import { FORMATS } from '../../formats.js';
import { decisionOn } from '../logic/approvals.js';
import { exchangeOf } from '../logic/take-answer.js';
import { RULES } from '../testing/runs.js';
import { viewOfRun } from '../views/run-view.js';
import { RUNS_TO_FORMAT_2 } from './migrate-runs.js';
import { RUN_MODEL, runOf } from './run.schema.js';
import { RunStore } from './run-store.js';

const AT = new Date('2026-03-04T04:00:00Z');
const expiresAtMs = AT.getTime() + 3600_000;
const turn = { text: '', calls: [{ wireId: 'w1', name: 'close_door', args: { door: 7 } }] };
const call = {
  ...{
    id: 'call',
    name: 'close_door',
    args: { door: 7 },
    adjustments: [],
    state: 'asking',
    seal: 'hash',
    result: null,
  },
  tool: { toolset: 'doors', revision: 'r1', effect: 'write' },
  approval: { description: 'Close door 7?', expiresAtMs },
};
const roundsWith = (more: object) => JSON.stringify([{ turn, calls: [{ ...call, ...more }] }]);

const askingIn01 = {
  ...{ _id: 'a', version: 3, ticket: 2, status: 'awaiting_approval', userId: 'ann', conversationId: 'a', seq: 1 },
  ...{ message: 'Close it', model: 'model', sentAt: AT.toISOString(), toolsets: null, mode: 'native', reply: null },
  context: { today: '2026-03-04', weekday: 'Wednesday', timeZone: 'UTC', locale: 'en', currency: 'USD' },
  requests: [{ key: 'key', fingerprint: 'print' }],
  rounds: roundsWith({}),
  ...{ usage: { promptTokens: 10, completionTokens: 1 }, faults: 0, createdAt: AT, updatedAt: AT },
  head: { title: 'Close it', activeAt: 'a' },
  open: { deadlineMs: expiresAtMs },
};
const askingIn02 = {
  ...askingIn01,
  ...{
    _id: 'b',
    conversationId: 'b',
    requests: [],
    userName: 'Ann, as she was',
    roles: ['staff'],
    approvers: ['guard'],
  },
  rounds: roundsWith({ tool: { ...call.tool, approver: 'guard' }, approval: { ...call.approval, askedAtMs: 5 } }),
};
const { open: _open, head: _head, ...closed } = askingIn01;
const finishedIn01 = {
  ...closed,
  ...{ _id: 'c', conversationId: null, requests: [], status: 'completed', reply: 'Closed.' },
  given: JSON.stringify({ history: [{ message: 'Hi', context: null, rounds: [], reply: 'Hello' }] }),
  rounds: roundsWith({ state: 'done', result: { success: true, message: 'Closed.' } }),
};

let connection: Connection;
const collection = (name: string) => connection.db!.collection<any>(name);
const stored = () => collection('runs').find().sort({ _id: 1 }).toArray();

beforeEach(async () => {
  const settings = readSettings(storeSettings, { ...process.env, NAMESPACE: uniqueNamespace() });
  connection = await connectMongo(settings, { database: 'gateway', appName: 'test' }, createLogger('test', 'silent'));
  await checkFormats(connection, { users: { version: 1 }, runs: { version: 1 } });
  await collection('users').insertMany([
    { _id: 'ann', name: 'Ann' },
    { _id: 'bo', name: 'Bo', roles: ['guard'] },
  ]);
  await collection('runs').insertMany([askingIn01, askingIn02, finishedIn01]);
});
afterEach(() => connection.close());

test('requests for approval from both releases are still listed, and can be approved', async () => {
  await checkFormats(connection, FORMATS);
  const model = connection.model(RUN_MODEL.name, RUN_MODEL.schema, RUN_MODEL.collection);
  await model.init();
  const store = new RunStore(model as never, { CALL_DEADLINE_SECONDS: 60 } as never);

  const [first, second] = await store.awaiting({ _id: 'ann' }, '', 10);
  expect(first).toMatchObject({ id: 'a', fencingToken: 2, userName: 'Ann', roles: [] });
  expect(second).toMatchObject({ id: 'b', fencingToken: 2, userName: 'Ann, as she was', roles: ['staff'] });
  expect([first!, second!].map((run) => run.rounds[0]!.calls[0]!.approval!.askedAtMs)).toEqual([AT.getTime(), 5]);
  expect(await store.awaiting({ _id: 'bo', roles: ['guard'] }, '', 10)).toEqual([second]);

  const rules = { ...RULES, nowMs: AT.getTime() + 1000 };
  await store.save(first!, decisionOn(first!, { approve: true })(first!, rules));
  const approved = await store.findByRequest('key');
  expect(approved).toMatchObject({ fencingToken: 3, rounds: [{ calls: [{ state: 'running', previewHash: 'hash' }] }] });
});

test('a finished run reads as it did, to its user and to the model', async () => {
  await checkFormats(connection, FORMATS);
  const [first, , document] = await stored();
  const run = runOf(document);
  expect(first).toMatchObject({ head: askingIn01.head, open: askingIn01.open });
  expect(document).not.toHaveProperty('approvers');
  expect(viewOfRun(run)).toMatchObject({
    reply: 'Closed.',
    toolCalls: [{ args: { door: 7 }, result: { success: true } }],
  });
  expect(exchangeOf(run).rounds[0]!.assistant).toEqual(turn);
  expect(run.given!.history[0]!.reply).toBe('Hello');
  expect((await collection('users').find().toArray()).map(({ roles }) => roles)).toEqual([[], ['guard']]);
});

test('every batch is rewritten, and doing it again after a kill changes nothing', async () => {
  await collection('runs').insertMany(Array.from({ length: 450 }, (_, n) => ({ ...finishedIn01, _id: `d${n}` })));
  await checkFormats(connection, FORMATS);
  const once = await stored();
  expect(once.filter((run) => run.fencingToken === 2 && !('ticket' in run))).toHaveLength(453);
  await RUNS_TO_FORMAT_2.run({ connection, checkpoint: undefined, done: 0, advance: async () => undefined });
  expect(await stored()).toEqual(once);
});

test('MIGRATE=false stops the start and changes nothing', async () => {
  const starting = checkFormats(connection, FORMATS, { mayBegin: false });
  await expect(starting).rejects.toMatchObject({ exitCode: MIGRATION_NEEDED });
  expect(await stored()).toEqual([askingIn01, askingIn02, finishedIn01]);
});
