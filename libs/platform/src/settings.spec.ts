import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeDir, temporaryDir } from '../../../test/support/index.js';
import { loadDotEnv, readSettings, StartupError, storeSettings } from './settings.js';

const URLS = { MONGO_URL: 'mongodb://127.0.0.1/?replicaSet=rs0', REDIS_URL: 'redis://127.0.0.1' };

test('values are trimmed, and an empty one counts as unset', () => {
  const settings = readSettings(storeSettings, { ...URLS, DRAIN_SECONDS: ' 20 ', NAMESPACE: ' ' });
  expect(settings).toMatchObject({ DRAIN_SECONDS: 20, NAMESPACE: 'tallyline' });
});

test.each([
  ['MONGO_URL', undefined],
  ['MONGO_URL', 'postgres://me:hunter2@db'],
  ['REDIS_URL', 'hunter2@127.0.0.1:6379'],
  ['NAMESPACE', 'hunter2:b'],
  ['LOG_LEVEL', 'hunter2'],
  ['DRAIN_SECONDS', 'hunter2'],
  ['DRAIN_SECONDS', '1.5'],
  ['DRAIN_SECONDS', '-1'],
])('a bad %s (%s) is refused by its name, and its value is not shown', (name, value) => {
  const read = () => readSettings(storeSettings, { ...URLS, [name]: value });
  expect(read).toThrow(StartupError);
  expect(read).toThrow(`${name}: `);
  expect(read).not.toThrow('hunter2');
});

test('every bad setting is named at once', () => {
  expect(() => readSettings(storeSettings, {})).toThrow(/MONGO_URL: is required.*\n.*REDIS_URL: is required/);
});

test("a store's URL comes from its file, unless it is set", () => {
  const [dir, environment] = [temporaryDir(), process.env];
  const file = join(dir, 'url');
  writeFileSync(file, 'from the file\n');
  process.env = { MONGO_URL: '', MONGO_URL_FILE: file, REDIS_URL: 'set', REDIS_URL_FILE: file };
  try {
    loadDotEnv();
    expect(process.env).toMatchObject({ MONGO_URL: 'from the file', REDIS_URL: 'set' });
    process.env = { REDIS_URL_FILE: join(dir, 'none') };
    expect(loadDotEnv).toThrow(/^REDIS_URL_FILE: ENOENT/);
  } finally {
    process.env = environment;
    removeDir(dir);
  }
});
