import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createServer } from 'node:tls';
import { Redis } from 'ioredis';
import { locate, pingRedis, REDIS, redisUrl } from '../../../apps/cli/src/servers/index.js';
import { freePort, removeDir, Service, temporaryDir, uniqueNamespace } from '../../../test/support/index.js';
import { createLogger } from './logger.js';
import { readRedisUrl } from './redis-address.js';
import { connectRedis, isRedisOutage } from './redis.js';
import { readSettings, StartupError, storeSettings } from './settings.js';

const connect = (REDIS_URL: string) =>
  connectRedis(readSettings(storeSettings, { ...process.env, REDIS_URL }), createLogger('test', 'silent'));

test('a lost connection and a full server are outages, and a wrong command is not', async () => {
  const redis = new Redis(process.env.REDIS_URL!);
  const outageOf = (command: Promise<unknown>) => command.then(() => 'no error', isRedisOutage);
  const full = await outageOf(redis.eval('return redis.error_reply("OOM command not allowed")', 0));
  const wrong = await outageOf(redis.call('NONESUCH'));
  await redis.quit();
  expect([full, wrong, await outageOf(redis.ping())]).toEqual([true, false, true]);
});

test.each([
  ['a wrong password', 'wrong', '+@all', /^REDIS_URL: WRONGPASS/],
  ['a user that may not run INFO', 'right', '-info', /^REDIS_URL: NOPERM .*'info'/],
])('%s stops the start, and is named', async (_, password, rule, message) => {
  const admin = new Redis(process.env.REDIS_URL!);
  const user = uniqueNamespace();
  await admin.call('ACL', 'SETUSER', user, 'on', '>right', '~*', '&*', '+@all', rule).finally(() => admin.quit());
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const connecting = connect(process.env.REDIS_URL!.replace('//', `//${user}:${password}@`));
  await expect(connecting).rejects.toThrow(StartupError);
  await expect(connecting).rejects.toThrow(message);
  warn.mockRestore();
});

test('a cluster stops the start, and is named', async () => {
  const [cwd, port, busPort] = [temporaryDir(), await freePort(), await freePort()];
  const cluster = await new Service({
    name: 'cluster',
    command: await locate(REDIS),
    args: `--bind 127.0.0.1 --port ${port} --cluster-enabled yes --cluster-port ${busPort}`.split(' '),
    cwd,
    env: { ...process.env, LC_ALL: 'C' },
    logFile: `${cwd}/log`,
    isReady: () => pingRedis(redisUrl(port)).then(() => true),
  }).start();
  try {
    const admin = new Redis(redisUrl(port));
    await admin.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383).finally(() => admin.quit());
    await expect(connect(redisUrl(port))).rejects.toThrow(/^REDIS_URL: this Redis is a cluster/);
  } finally {
    await cluster.kill();
    removeDir(cwd);
  }
});

test('rediss:// sends the server name', async () => {
  const server = createServer({ SNICallback: (name) => server.emit('name', name) }).listen(0, 'localhost');
  await once(server, 'listening');
  const { url, options } = readRedisUrl(`rediss://localhost:${(server.address() as AddressInfo).port}`)!;
  const redis = new Redis(url, { ...options, disconnectTimeout: 0 }).on('error', () => {});
  expect(await once(server, 'name')).toEqual(['localhost']);
  redis.disconnect();
  server.close();
});
