import type { Provider } from '@nestjs/common';
import type { Connection } from 'mongoose';
import { isOutage, isRedisOutage } from '#platform';
import { MongoOutbox } from '../outbox/mongo-outbox.js';
import type { Outbox } from '../outbox/outbox.js';
import { PostgresOutage } from '../postgres/postgres.js';
import type { TimedWork } from '../timed/every.js';
import type { Identity } from '../transport/presence.js';
import { MongoReceipts } from './mongo-receipts.js';
import type { Receipts } from './receipts.js';

/** The database in which a toolset's writes commit, together with their receipts and outbox messages. */
export interface TransactionalStore {
  receipts: Receipts;
  outbox: Outbox;
  providers?: Provider[];
  chores?: TimedWork[];
  isReady?(): Promise<boolean>;
  close?(): Promise<void>;
}

export async function mongoStore(connection: Connection, { family }: Identity): Promise<TransactionalStore> {
  return { receipts: await MongoReceipts.open(connection, family), outbox: new MongoOutbox(connection) };
}

/** Whether an error says that a store was out of reach, and nothing about the work itself. */
export const isStoreOutage = (error: unknown): boolean =>
  isOutage(error) || isRedisOutage(error) || error instanceof PostgresOutage;
