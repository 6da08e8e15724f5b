import type { Redis } from 'ioredis';
import type { Connection } from 'mongoose';
import { GATEWAY_DATABASE } from '#contracts';
import * as platform from '#platform';

export const LOG = Symbol('log');
/** For ordinary commands. They fail at once while Redis is down, so that a request gets a quick answer. */
export const REDIS = Symbol('redis');
/** For BullMQ's worker, which waits through an outage. */
export const WORKER_REDIS = Symbol('worker redis');
/** For subscriptions, which need a connection of their own. */
export const SUBSCRIBER = Symbol('subscriber');
/** The database that toolsets open too. */
export const SHARED = Symbol('shared database');

export interface Connections {
  mongo: Connection;
  shared: platform.SharedDatabase;
  redis: Redis;
  workerRedis: Redis;
  subscriber: Redis;
}

/** Stored data is migrated here, before any part of the gateway can read it. */
export async function openConnections(
  settings: platform.StoreSettings,
  formats: Record<string, platform.Format>,
  log: platform.Logger,
): Promise<Connections> {
  const names = { database: GATEWAY_DATABASE, appName: 'tallyline-gateway' };
  const mongo = await platform.connectMongo(settings, names, log);
  try {
    await platform.checkFormats(mongo, formats, { log, mayBegin: settings.MIGRATE });
    return {
      mongo,
      shared: await platform.openSharedDatabase(mongo, settings),
      redis: await platform.connectRedis(settings, log),
      workerRedis: await platform.connectRedis(settings, log, { patient: true }),
      subscriber: await platform.connectRedis(settings, log, { patient: true }),
    };
  } catch (error) {
    await mongo.close();
    throw error;
  }
}

export async function closeConnections({ mongo, redis, workerRedis, subscriber }: Connections): Promise<void> {
  for (const client of [redis, workerRedis, subscriber]) client.disconnect();
  await mongo.close();
}

export const isStoreOutage = (error: unknown): boolean => platform.isOutage(error) || platform.isRedisOutage(error);
