import type { Redis } from 'ioredis';
import type { Connection } from 'mongoose';
import { GATEWAY_DATABASE } from '#contracts';
import * as platform from '#platform';
import { RUNS_TO_FORMAT_2 } from './migrate-runs.js';

export const LOG = Symbol('log');

const FORMATS = {
  users: { version: 1 },
  tokens: { version: 1 },
  runs: { version: 2, steps: [RUNS_TO_FORMAT_2] },
  usage: { version: 1 },
  erasures: { version: 1 },
  agents: { version: 1 },
  model_requests: { version: 1 },
};

/** The gateway's open connections. */
export class Stores {
  readonly events: platform.EventLog;
  readonly flags: platform.RunFlags;
  readonly secrets: platform.CallSecrets;

  private constructor(
    private readonly settings: platform.StoreSettings,
    readonly mongo: Connection,
    readonly shared: platform.SharedDatabase,
    /** Fails its commands at once while Redis is down. */
    readonly redis: Redis,
    readonly workerRedis: Redis,
    readonly subscriber: Redis,
  ) {
    this.events = new platform.EventLog(redis, settings);
    this.flags = new platform.RunFlags(redis, settings);
    this.secrets = new platform.CallSecrets(redis, settings);
  }

  static async open(settings: platform.StoreSettings, log: platform.Logger): Promise<Stores> {
    const mongo = await platform.connectMongo(
      settings,
      { database: GATEWAY_DATABASE, appName: 'tallyline-gateway' },
      log,
    );
    try {
      await platform.checkFormats(mongo, FORMATS, { log, mayBegin: settings.MIGRATE });
      return new Stores(
        settings,
        mongo,
        await platform.openSharedDatabase(mongo, settings),
        await platform.connectRedis(settings, log),
        await platform.connectRedis(settings, log, { patient: true }),
        await platform.connectRedis(settings, log, { patient: true }),
      );
    } catch (error) {
      await mongo.close();
      throw error;
    }
  }

  redisKey(...parts: string[]): string {
    return platform.redisKey(this.settings, ...parts);
  }

  redisTakesWork(): Promise<boolean> {
    return platform.storesTakeWork(this.settings, { redis: this.redis, others: [this.workerRedis, this.subscriber] });
  }

  /** True for one gateway in each period, so that a chore is not done by all. The chore must be safe to do twice. */
  async claimChore(chore: string, periodMs: number): Promise<boolean> {
    return (await this.redis.set(this.redisKey('chore', chore), 1, 'PX', Math.round(periodMs * 0.9), 'NX')) === 'OK';
  }

  async close(): Promise<void> {
    for (const client of [this.redis, this.workerRedis, this.subscriber]) client.disconnect();
    await this.mongo.close();
  }
}

export const isStoreOutage = (error: unknown): boolean => platform.isOutage(error) || platform.isRedisOutage(error);
