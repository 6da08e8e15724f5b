import { readSettings, StartupError, storeSettings } from './settings.js';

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
