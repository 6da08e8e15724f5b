import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { locate } from './locate.js';
import { MONGO, mongoService, mongoUrl } from './mongo.js';
import { freePort } from './ports.js';
import type { Progress } from './program.js';
import { REDIS, redisService, redisUrl } from './redis.js';
import type { Service } from './service.js';

export interface StoreUrls {
  MONGO_URL: string;
  REDIS_URL: string;
}

export interface ScratchStores {
  mongo: Service;
  /** It keeps nothing on disk, so a restart empties it. */
  redis: Service;
  env: StoreUrls;
  /** Also deletes their data. */
  stop(): Promise<void>;
}

/** Starts an empty replica set and an empty Redis on free loopback ports, for tests. */
export async function startScratchStores(progress: Progress): Promise<ScratchStores> {
  const mongod = await locate(MONGO, progress);
  const redisServer = await locate(REDIS, progress);
  const dir = mkdtempSync(join(tmpdir(), 'tallyline-test-'));
  const [mongoPort, redisPort] = await Promise.all([freePort(), freePort()]);
  const mongo = mongoService({ binary: mongod, dir, port: mongoPort });
  const redis = redisService(redisServer, dir, redisPort);
  const stop = async (): Promise<void> => {
    await Promise.all([mongo.kill(), redis.kill()]);
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    await Promise.all([mongo.start(), redis.start()]);
  } catch (error) {
    await stop();
    throw error;
  }
  return { mongo, redis, stop, env: { MONGO_URL: mongoUrl(mongoPort), REDIS_URL: redisUrl(redisPort) } };
}
