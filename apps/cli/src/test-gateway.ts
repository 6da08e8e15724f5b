// The process behind the toolkit's `testGateway`. It reads the gateway's settings as one line of JSON, starts the
// gateway, prints one line of JSON that says where it is, and removes everything once its input ends.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Redis } from 'ioredis';
import mongoose from 'mongoose';
import { readRedisUrl } from '#platform/settings';
import { entryPoint } from './entry-points.js';
import * as servers from './servers/index.js';
import { gatewayUrl } from './settings.js';

type Settings = Record<string, string>;

const NAMESPACE = `test${randomBytes(6).toString('hex')}`;
const cleanUps: (() => unknown)[] = [];

async function provideStores({ MONGO_URL, REDIS_URL }: Settings): Promise<servers.StoreUrls> {
  if (!MONGO_URL && !REDIS_URL) {
    const stores = await servers.startScratchStores(console.error);
    cleanUps.push(stores.stop);
    return stores.env;
  }
  if (!MONGO_URL || !REDIS_URL) throw new Error('Give both MONGO_URL and REDIS_URL in "settings", or neither.');
  const naming = (setting: string) => (error: Error) => Promise.reject(new Error(`${setting}: ${error.message}`));
  await servers.pingMongo(MONGO_URL).catch(naming('MONGO_URL'));
  await servers.pingRedis(REDIS_URL).catch(naming('REDIS_URL'));
  cleanUps.push(() => Promise.all([dropDatabases(MONGO_URL), dropKeys(REDIS_URL)]));
  return { MONGO_URL, REDIS_URL };
}

async function dropDatabases(url: string): Promise<void> {
  const client = await mongoose.mongo.MongoClient.connect(url);
  const filter = { name: { $regex: `^${NAMESPACE}_` } };
  const { databases } = await client.db().admin().listDatabases({ nameOnly: true, filter });
  for (const { name } of databases) await client.db(name).dropDatabase();
  await client.close();
}

async function dropKeys(redisUrl: string): Promise<void> {
  const { url, options } = readRedisUrl(redisUrl)!;
  const redis = new Redis(url, options);
  for await (const keys of redis.scanStream({ match: `${NAMESPACE}:*`, count: 1000 })) {
    if (keys.length > 0) await redis.unlink(keys);
  }
  redis.disconnect();
}

async function start(settings: Settings): Promise<object> {
  const stores = { ...(await provideStores(settings)), NAMESPACE };
  // An empty working folder keeps the developer's `.env` from the gateway.
  const dir = mkdtempSync(join(tmpdir(), 'tallyline-test-'));
  cleanUps.push(() => rmSync(dir, { recursive: true, force: true }));
  const [port, adminToken] = [await servers.freePort(), servers.newSecret()];
  const url = gatewayUrl(servers.LOOPBACK, port);
  const own = { HOST: servers.LOOPBACK, PORT: String(port), ADMIN_TOKEN: adminToken };
  const gateway = new servers.Service({
    name: 'The gateway',
    command: process.execPath,
    args: [entryPoint('gateway')],
    cwd: dir,
    env: { PATH: process.env.PATH, ...settings, ...stores, ...own },
    logFile: join(dir, 'gateway.log'),
    isReady: async () => (await fetch(`${url}/health/ready`, { method: 'HEAD' })).ok,
  });
  cleanUps.push(() => gateway.kill());
  await gateway.start();
  return { url, adminToken, stores };
}

// The test's process may be gone before the clean-up is.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
const input = createInterface({ input: process.stdin });
const ended = Promise.race([once(input, 'close'), once(process, 'SIGINT'), once(process, 'SIGTERM')]);
const [line] = (await once(input, 'line')) as [string];
console.log(JSON.stringify(await start(JSON.parse(line)).catch((error: Error) => ({ error: error.message }))));
await ended;
for (const cleanUp of cleanUps.reverse()) await cleanUp();
process.exit(0);
