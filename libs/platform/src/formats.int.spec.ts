import type { Connection } from 'mongoose';
import { uniqueNamespace } from '../../../test/support/index.js';
import { checkFormats } from './formats.js';
import { createLogger } from './logger.js';
import { connectMongo } from './mongo.js';
import { readSettings, StartupError, storeSettings } from './settings.js';

let connection: Connection;

beforeEach(async () => {
  const settings = readSettings(storeSettings, { ...process.env, NAMESPACE: uniqueNamespace() });
  connection = await connectMongo(settings, { database: 'things', appName: 'test' }, createLogger('test', 'silent'));
});
afterEach(() => connection.close());

test('older data is migrated once, from its own version, and an empty database not at all', async () => {
  const migrate = jest.fn(async (_connection: Connection, _from: number) => undefined);
  for (const version of [2, 4, 4]) await checkFormats(connection, { notes: { version, migrate } });
  expect(migrate.mock.calls.map(([, from]) => from)).toEqual([2]);
});

test('a migration that fails is tried again at the next start', async () => {
  await checkFormats(connection, { notes: { version: 1 } });
  const migrate = jest.fn().mockRejectedValueOnce(new Error('cut short'));
  await expect(checkFormats(connection, { notes: { version: 2, migrate } })).rejects.toThrow('cut short');
  await checkFormats(connection, { notes: { version: 2, migrate } });
  expect(migrate).toHaveBeenCalledTimes(2);
});

test('newer data refuses the start, before anything is migrated', async () => {
  await checkFormats(connection, { notes: { version: 1 }, tags: { version: 3 } });
  const migrate = jest.fn();
  const starting = checkFormats(connection, { notes: { version: 2, migrate }, tags: { version: 2 } });
  await expect(starting).rejects.toThrow(StartupError);
  await expect(starting).rejects.toThrow('holds tags in format 3, and this release knows only up to 2');
  expect(migrate).not.toHaveBeenCalled();
});
