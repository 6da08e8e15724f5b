import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { readRedisUrl } from '#platform/settings';
import { LOOPBACK } from './ports.js';
import type { Program } from './program.js';
import { buildRedis } from './releases.js';
import { writePrivately } from './secrets.js';
import { Service } from './service.js';

export const REDIS: Program = {
  title: 'Redis',
  binary: 'redis-server',
  condaSpec: 'redis-server',
  versions: { pattern: /v=(\d+)\.(\d+)/, oldest: [7, 0] },
  download: buildRedis,
  advice: `Do one of these, then start again:
  - Put redis-server 7.0 or later on PATH: "apt install redis-server" or "brew install redis".
  - Install micromamba, which Tallyline then uses: https://mamba.readthedocs.io/
  - Set REDIS_URL to a Redis that you already have.`,
};

export const redisUrl = (port: number, password?: string): string =>
  `redis://${password ? `:${password}@` : ''}${LOOPBACK}:${port}`;

/**
 * A Redis that starts empty and writes no data to disk, since jobs are made again from MongoDB. So no damaged file can
 * stop it, and no file keeps an erased user's words. Only the tests' servers go without a password.
 */
export function redisService(binary: string, dir: string, port: number, password?: string): Service {
  const ownDir = join(dir, 'redis');
  rmSync(ownDir, { recursive: true, force: true });
  mkdirSync(ownDir, { recursive: true });
  // Other users of the machine can read a command line.
  const config = join(ownDir, 'redis.conf');
  writePrivately(config, password ? `requirepass ${password}\n` : '');
  return new Service({
    name: REDIS.title,
    command: binary,
    args: [config, '--bind', LOOPBACK, '--port', String(port), '--dir', ownDir, '--save', '', '--appendonly', 'no'],
    // Redis refuses to start under a locale that is not installed.
    env: { ...process.env, LC_ALL: 'C' },
    logFile: join(dir, 'logs', 'redis.log'),
    isReady: () => pingRedis(redisUrl(port, password)).then(() => true),
  });
}

/** Rejects with the reason when Redis does not answer. */
export async function pingRedis(redisUrl: string): Promise<void> {
  const { url, options } = readRedisUrl(redisUrl)!;
  const client = new Redis(url, {
    ...options,
    retryStrategy: () => null,
    sentinelRetryStrategy: () => null,
    commandTimeout: 5_000,
    disconnectTimeout: 0,
  });
  try {
    await new Promise((resolve, reject) => void client.on('error', reject).ping().then(resolve, reject));
  } finally {
    client.disconnect();
  }
}
