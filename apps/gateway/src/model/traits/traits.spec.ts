import { memoryStore } from '../testing/harness.js';
import { TraitMemory } from './traits.js';

afterEach(() => jest.restoreAllMocks());

function later(ms: number) {
  const now = Date.now();
  jest.spyOn(Date, 'now').mockReturnValue(now + ms);
}

test('one gateway learns from another, and both forget after an hour', async () => {
  const store = memoryStore();
  const [first, second] = [new TraitMemory(store), new TraitMemory(store)];
  first.remember('m', { noTools: true });
  expect(await second.recall('m')).toEqual({ noTools: true });
  later(3_601_000);
  expect([await first.recall('m'), await second.recall('m')]).toEqual([{}, {}]);
});

test('the store is read once in a while, and its being emptied loses nothing', async () => {
  const get = jest.fn(async () => null);
  const memory = new TraitMemory({ get, set: async () => {} });
  memory.remember('m', { noTools: true });
  for (let n = 0; n < 5; n++) await memory.recall('m');
  later(31_000);
  expect([await memory.recall('m'), get.mock.calls.length]).toEqual([{ noTools: true }, 2]);
});

test.each([
  ['fails', () => Promise.reject(new Error('down'))],
  ['hangs', () => new Promise<never>(() => {})],
  ['holds rubbish', async () => 'rubbish' as never],
])('a store that %s is done without', async (_how, broken) => {
  const memory = new TraitMemory({ get: broken, set: broken });
  memory.remember('m', { blankContent: true });
  expect(await memory.recall('m')).toEqual({ blankContent: true });
});
