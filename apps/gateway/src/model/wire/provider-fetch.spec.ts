import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { say, serve } from '../testing/fake-provider.js';
import { askOnce, clientOf, KEY } from '../testing/harness.js';

test('a request is given up at once, even while it is still connecting', async () => {
  const silent = createServer().listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const stop = new AbortController();
  const { ask } = clientOf({ baseUrl: `https://127.0.0.1:${(silent.address() as AddressInfo).port}/v1` });
  const asked = ask({}, stop.signal).catch((reason: unknown) => reason);
  const [socket] = (await once(silent, 'connection')) as [Socket];
  stop.abort('stopped');
  const outcome = await Promise.race([asked, new Promise((resolve) => setImmediate(resolve, 'still waiting'))]);
  socket.destroy();
  silent.close();
  expect(outcome).toBe('stopped');
});

describe('behind a proxy', () => {
  let proxy: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    proxy = await serve([say('From the proxy')]);
    jest.replaceProperty(process, 'env', { HTTP_PROXY: new URL(proxy.url).origin });
  });
  afterAll(() => {
    jest.restoreAllMocks();
    proxy.close();
  });

  test('a remote provider is asked through it', async () => {
    const { shown } = await clientOf({ baseUrl: 'http://provider.test/v1', apiKey: KEY }).ask();
    expect(shown).toBe('From the proxy');
    expect(proxy.headers).toMatchObject([{ host: 'provider.test', authorization: `Bearer ${KEY}` }]);
  });

  test('a model on this machine is asked directly', async () => {
    expect((await askOnce([say('Direct')])).shown).toBe('Direct');
  });
});
