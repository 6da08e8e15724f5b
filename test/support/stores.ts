import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as servers from '../../apps/cli/src/servers/index.js';

export interface StoreUrls {
  MONGO_URL: string;
  REDIS_URL: string;
}

export interface Stores {
  mongo: servers.Service;
  /** It keeps nothing on disk, so a restart empties it. */
  redis: servers.Service;
  env: StoreUrls;
  stop(): Promise<void>;
}

export const temporaryDir = () => mkdtempSync(join(tmpdir(), 'tallyline-test-'));

export const removeDir = (dir: string) => rmSync(dir, { recursive: true, force: true, maxRetries: 5 });

/** A value for NAMESPACE that keeps a test's databases and keys apart from all others on the same servers. */
export const uniqueNamespace = () => `test${randomBytes(5).toString('hex')}`;

/** Starts an empty replica set and an empty Redis on free loopback ports. */
export async function startStores(): Promise<Stores> {
  const mongod = await servers.locate(servers.MONGO, console.error);
  const redisServer = await servers.locate(servers.REDIS, console.error);
  const dir = temporaryDir();
  const [mongoPort, redisPort] = await Promise.all([servers.freePort(), servers.freePort()]);
  const mongo = servers.mongoService({ binary: mongod, dir, port: mongoPort });
  const redis = servers.redisService(redisServer, dir, redisPort);
  const stop = async () => {
    await Promise.all([mongo.kill(), redis.kill()]);
    removeDir(dir);
  };
  try {
    await Promise.all([mongo.start(), redis.start()]);
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    mongo,
    redis,
    stop,
    env: { MONGO_URL: servers.mongoUrl(mongoPort), REDIS_URL: servers.redisUrl(redisPort) },
  };
}

/** The servers that the `stores` and `faults` projects share. */
export function sharedStores(): StoreUrls {
  const { TEST_MONGO_URL, TEST_REDIS_URL } = process.env;
  if (!TEST_MONGO_URL || !TEST_REDIS_URL) throw new Error('This Jest project has no shared stores.');
  return { MONGO_URL: TEST_MONGO_URL, REDIS_URL: TEST_REDIS_URL };
}
