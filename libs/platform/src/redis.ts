import { Redis } from 'ioredis';
import type { Logger } from './logger.js';
import type { StoreSettings } from './settings.js';

const RECONNECT_MS = 250;
const COMMAND_TIMEOUT_MS = 4000;

/**
 * A `patient` connection holds its commands through an outage, as BullMQ's workers need.
 * Any other fails them at once, so that a request gets a quick answer.
 */
export async function connectRedis(settings: StoreSettings, log: Logger, { patient = false } = {}): Promise<Redis> {
  const redis = new Redis(settings.REDIS_URL, {
    retryStrategy: () => RECONNECT_MS,
    // After a failover the address leads to the new primary, but an open connection stays with the old.
    reconnectOnError: ({ message }) => message.startsWith('READONLY'),
    ...(patient
      ? { maxRetriesPerRequest: null }
      : { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: COMMAND_TIMEOUT_MS }),
  });
  // One line for an outage, and not one for each try.
  let reported = false;
  redis.on('ready', () => (reported = false));
  redis.on('error', (err) => {
    if (!reported) log.warn({ err }, 'waiting for Redis at REDIS_URL');
    reported = true;
  });
  await new Promise((resolve) => redis.once('ready', resolve));
  return redis;
}

export const redisKey = (settings: StoreSettings, ...parts: string[]): string =>
  [settings.NAMESPACE, ...parts].join(':');

/** ioredis has no error class for a connection that is down, nor for a server that is full, loading or demoted. */
export const isRedisOutage = (error: unknown): boolean =>
  error instanceof Error &&
  (error.name === 'MaxRetriesPerRequestError' ||
    /^(Stream isn't writeable|Command timed out|Connection is closed|(LOADING|OOM|READONLY|MASTERDOWN|MISCONF) )/.test(
      error.message,
    ));
