import type { Connection } from 'mongoose';
import { connectMongo, createLogger, isDuplicateKey, readSettings, storeSettings } from '#platform';
import { uniqueNamespace } from '../../../../../test/support/index.js';
import { started } from '../testing/runs.js';
import { RUN_MODEL } from './run.schema.js';
import { RunStore } from './run-store.js';

describe('writes that arrive together', () => {
  let connection: Connection;
  let store: RunStore;
  let bulkWrites: jest.SpyInstance;
  const runsNamed = (prefix: string, count = 12) =>
    Array.from({ length: count }, (_, n) => ({ ...started(), id: `${prefix}${n}` }));

  beforeAll(async () => {
    const settings = readSettings(storeSettings, { ...process.env, NAMESPACE: uniqueNamespace() });
    connection = await connectMongo(settings, { database: 'gateway', appName: 'test' }, createLogger('test', 'silent'));
    const model = connection.model(RUN_MODEL.name, RUN_MODEL.schema, RUN_MODEL.collection);
    await model.init();
    store = new RunStore(model, { CALL_DEADLINE_SECONDS: 60 } as any);
    bulkWrites = jest.spyOn(model.collection, 'bulkWrite');
  });
  beforeEach(() => bulkWrites.mockClear());
  afterAll(() => connection.close());

  test('share a round trip, and one whose key is taken gets the error that names it', async () => {
    const runs = runsNamed('keyed').map((run, n) => ({ ...run, requests: [{ key: `k${n % 10}`, fingerprint: '' }] }));
    const outcomes: any[] = await Promise.allSettled(runs.map((run) => store.insert(run)));

    expect(bulkWrites).toHaveBeenCalledTimes(1);
    const refused = outcomes.filter(({ status }) => status === 'rejected').map(({ reason }) => reason);
    expect(refused.map((error) => isDuplicateKey(error) && error.keyPattern)).toEqual(
      Array(2).fill({ 'requests.key': 1 }),
    );
    const stored = await Promise.all(runs.map(({ id }) => store.find(id)));
    expect(stored.map(Boolean)).toEqual(outcomes.map(({ status }) => status === 'fulfilled'));
  });

  test('are each a compare-and-set, and bring no deleted run back', async () => {
    const runs = runsNamed('saved');
    await Promise.all(runs.map((run) => store.insert(run)));
    await store.save(runs[5]!, { ...runs[5]!, reply: 'earlier' });
    await store.remove('saved7');
    bulkWrites.mockClear();

    const saved = await Promise.all([...runs, runs[9]!].map((run, n) => store.save(run, { ...run, reply: `${n}` })));

    expect(bulkWrites).toHaveBeenCalledTimes(1);
    expect(saved.flatMap((run, n) => (run ? [] : [n]))).toEqual([5, 7, 12]);
    const replies = await Promise.all(runs.map(async ({ id }) => (await store.find(id))?.reply));
    expect(replies).toEqual(['0', '1', '2', '3', '4', 'earlier', '6', undefined, '8', '9', '10', '11']);
    expect(await store.find('')).toBeNull();
  });

  test('do not wait for ever behind writes that hang', async () => {
    const [first, second, third] = runsNamed('behind', 3);
    const hang = () => new Promise<never>(() => undefined);
    jest.spyOn(connection.collection('runs'), 'insertOne').mockImplementationOnce(hang).mockImplementationOnce(hang);
    void Promise.all([store.insert(first!), store.insert(second!)]);
    await store.insert(third!);

    expect([...(await store.versionsOf(['behind0', 'behind1', 'behind2'])).keys()]).toEqual(['behind2']);
  });

  test('do not fail with one that is too large', async () => {
    const runs = runsNamed('large', 6);
    runs[4]!.reply = 'x'.repeat(16.5 * 1024 * 1024);
    const outcomes = await Promise.allSettled(runs.map((run) => store.insert(run)));

    expect(outcomes.map(({ status }) => status === 'fulfilled')).toEqual([true, true, true, true, false, true]);
    expect((await store.versionsOf(runs.map(({ id }) => id))).size).toBe(5);
  });
});
