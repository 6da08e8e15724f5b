import { Redis } from 'ioredis';
import type { Logger } from './logger.js';
import { readRedisUrl } from './redis-address.js';
import { StartupError, type StoreSettings } from './settings.js';

const RECONNECT_MS = 250;
const COMMAND_TIMEOUT_MS = 4000;
/** A connection is replaced after waiting this long for a reply. BullMQ's workers block for up to 10 s. */
const SILENCE_MS = 11_000;
/** Idle connections are pinged, so that a dead one is noticed too. */
const PING_MS = 1000;

/** Errors in the configuration, which retrying cannot fix. */
const REFUSAL = /\b(WRONGPASS|NOAUTH|NOPERM)\b|certificate/;
/** How a cluster answers a script whose keys are in different hash slots. */
const CLUSTER = /\b(CROSSSLOT|CLUSTERDOWN|MOVED)\b/;
const NO_CLUSTER =
  'this Redis is a cluster, and Tallyline needs one that keeps all keys together. Use one server, Sentinel, or a service with clustering turned off.';

/**
 * Sends all the commands of one turn of the event loop in one write, since each write is a system call here and another
 * in the server. ioredis's own auto-pipelining lets a transaction overtake the commands before it.
 */
class BatchingRedis extends Redis {
  override sendCommand(...command: Parameters<Redis['sendCommand']>): unknown {
    const { stream } = this;
    if (this.status === 'ready' && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...command);
  }
}

/**
 * A `patient` connection holds its commands through an outage, as BullMQ's workers need.
 * Any other fails them at once, so that a request gets a quick answer.
 */
export async function connectRedis(settings: StoreSettings, log: Logger, { patient = false } = {}): Promise<Redis> {
  const { url, options } = readRedisUrl(settings.REDIS_URL)!;
  const redis = new BatchingRedis(url, {
    ...options,
    retryStrategy: () => RECONNECT_MS,
    connectTimeout: COMMAND_TIMEOUT_MS,
    socketTimeout: SILENCE_MS,
    sentinelCommandTimeout: COMMAND_TIMEOUT_MS,
    // Sentinel says when it has chosen another primary, even while the old one still answers.
    failoverDetector: true,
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
  await untilAdmitted(redis, settings);
  const pings = setInterval(() => {
    if (redis.status === 'ready') redis.ping().catch(() => undefined);
  }, PING_MS).unref();
  return redis.once('end', () => clearInterval(pings));
}

/** Waits for Redis, since under an orchestrator it may well start later than we do. */
function untilAdmitted(redis: Redis, settings: StoreSettings): Promise<void> {
  return new Promise((resolve, reject) => {
    const onError = ({ message }: Error): void => {
      if (!REFUSAL.test(message) && !CLUSTER.test(message)) return;
      redis.disconnect();
      reject(new StartupError(`REDIS_URL: ${CLUSTER.test(message) ? NO_CLUSTER : message}`));
    };
    // BullMQ asks for the server's version, so a user that may not run INFO is of no use.
    // A hosted cluster may hide behind a proxy and not say what it is, so it is found by trying what the queues do.
    const keys = ['a', 'b'].map((name) => redisKey(settings, name));
    const onReady = (): void =>
      void Promise.all([redis.info('server'), redis.eval('return 1', keys.length, ...keys)]).then(() => {
        redis.off('error', onError).off('ready', onReady);
        resolve();
      }, onError);
    redis.on('error', onError).on('ready', onReady);
  });
}

export const redisKey = (settings: StoreSettings, ...parts: string[]): string =>
  [settings.NAMESPACE, ...parts].join(':');

/** ioredis has no error class for a connection that is down, nor for a server that is full, loading or demoted. */
export const isRedisOutage = (error: unknown): boolean =>
  error instanceof Error &&
  (error.name === 'MaxRetriesPerRequestError' ||
    /^(Stream isn't writeable|Command timed out|Connection is closed|Socket timeout|(LOADING|OOM|READONLY|MASTERDOWN|MISCONF) )/.test(
      error.message,
    ));
