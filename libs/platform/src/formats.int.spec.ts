import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'mongoose';
import { uniqueNamespace } from '../../../test/support/index.js';
import { checkFormats } from './formats.js';
import { createLogger } from './logger.js';
import type { MigrationStep } from './migration.js';
import { connectMongo } from './mongo.js';
import { MIGRATION_NEEDED, readSettings, StartupError, storeSettings } from './settings.js';

const LAPSED = { from: 1, holder: 'frozen', renewedAt: new Date(0) };

let connection: Connection;

beforeEach(async () => {
  const settings = readSettings(storeSettings, { ...process.env, NAMESPACE: uniqueNamespace() });
  connection = await connectMongo(settings, { database: 'things', appName: 'test' }, createLogger('test', 'silent'));
});
afterEach(() => connection.close());

const step = (to: number, run: MigrationStep['run'] = async () => {}) => ({ to, name: `to ${to}`, run });

test('older data is migrated once, from its own version, and an empty database not at all', async () => {
  const ran: number[] = [];
  const steps = [2, 3, 4].map((to) => step(to, async () => void ran.push(to)));
  for (const version of [2, 4, 4]) await checkFormats(connection, { notes: { version, steps } });
  expect(ran).toEqual([3, 4]);
});

test('a migration that fails is tried again at the next start', async () => {
  await checkFormats(connection, { notes: { version: 1 } });
  const migrate = jest.fn().mockRejectedValueOnce(new Error('cut short'));
  const formats = { notes: { version: 2, steps: [step(2, migrate)] } };
  await expect(checkFormats(connection, formats)).rejects.toThrow('cut short');
  await checkFormats(connection, formats);
  expect(migrate).toHaveBeenCalledTimes(2);
});

test('newer data refuses the start, before anything is migrated', async () => {
  await checkFormats(connection, { notes: { version: 1 }, tags: { version: 3 } });
  const migrate = jest.fn();
  const starting = checkFormats(connection, { notes: { version: 2, steps: [step(2, migrate)] }, tags: { version: 2 } });
  await expect(starting).rejects.toThrow(StartupError);
  await expect(starting).rejects.toThrow('holds tags in format 3, and this release knows only up to 2');
  expect(migrate).not.toHaveBeenCalled();
});

describe('steps', () => {
  const records = () => connection.collection<{ _id: string }>('formats');
  const upgrade = (run: MigrationStep['run'], options = {}) =>
    checkFormats(connection, { notes: { version: 2, steps: [step(2, run)] } }, options);
  beforeEach(() => checkFormats(connection, { notes: { version: 1 }, tags: { version: 2 } }));

  test('run by version within a kind, and by the order of the kinds', async () => {
    const ran: string[] = [];
    const steps = (kind: string) => [3, 2].map((to) => step(to, async () => void ran.push(`${kind} ${to}`)));
    const formats = { tags: { version: 3, steps: steps('tags') }, notes: { version: 3, steps: steps('notes') } };
    await checkFormats(connection, formats);
    await checkFormats(connection, formats);
    expect(ran).toEqual(['tags 3', 'notes 2', 'notes 3']);
  });

  test.each([
    [undefined, 'no step to 3'],
    [[step(4)], 'no step to 3'],
    [[step(3), step(3), step(4)], 'more than one step to 3'],
  ])('must lead to a raised version, or nothing is changed', async (steps, message) => {
    const run = jest.fn();
    const formats = { notes: { version: 2, steps: [step(2, run)] }, tags: { version: 4, steps } };
    await expect(checkFormats(connection, formats)).rejects.toThrow(message);
    expect(run).not.toHaveBeenCalled();
    await checkFormats(connection, { notes: { version: 1 }, tags: { version: 2 } });
  });

  test('go on from their checkpoint, and keep the older release out meanwhile', async () => {
    const failing = upgrade(async ({ advance }) => {
      await advance({ checkpoint: { after: '$n500' }, done: 500, total: 900 });
      throw new Error('cut short');
    });
    await expect(failing).rejects.toThrow('cut short');
    await expect(checkFormats(connection, { notes: { version: 1 } })).rejects.toThrow('knows only up to 1');

    const run = jest.fn();
    await upgrade(run, { mayBegin: false });
    expect(run.mock.calls).toMatchObject([[{ checkpoint: { after: '$n500' }, done: 500 }]]);
    expect(await records().findOne({ _id: 'notes' })).toEqual({ _id: 'notes', version: 2 });
  });

  test('run in one process, while the others wait for the end', async () => {
    let ends = 0;
    const run = jest.fn(() => sleep(300).then(() => void ends++));
    expect(await Promise.all([1, 2, 3].map(() => upgrade(run).then(() => ends)))).toEqual([1, 1, 1]);
    expect(run).toHaveBeenCalledTimes(1);
  });

  test('are taken over from a frozen process, which goes no further when it wakes', async () => {
    const seen: unknown[] = [];
    await upgrade(async ({ advance }) => {
      await advance({ checkpoint: 'first', done: 1 });
      await records().updateOne({ _id: 'notes' }, { $set: { unfinished: { ...LAPSED, checkpoint: 'first' } } });
      await upgrade(async ({ checkpoint }) => void seen.push(checkpoint));
      await advance({ checkpoint: 'second', done: 2 });
      seen.push('went on');
    });
    expect(seen).toEqual(['first']);
  });

  test('do not begin without leave', async () => {
    const run = jest.fn();
    await expect(upgrade(run, { mayBegin: false })).rejects.toMatchObject({ exitCode: MIGRATION_NEEDED });
    expect(run).not.toHaveBeenCalled();
  });
});
