import { setTimeout as sleep } from 'node:timers/promises';
import mongoose, { type Connection } from 'mongoose';
import type { Logger } from './logger.js';
import { StartupError, type StoreSettings } from './settings.js';

const { mongo } = mongoose;
const DUPLICATE_KEY = 11000;

/** Server errors that mean it is stopping, starting or changing its primary, or was told to end the operation. */
const OUTAGE_CODES = new Set([6, 7, 64, 89, 91, 134, 189, 262, 9001, 10107, 11600, 11601, 11602, 13435, 13436]);

export const databaseName = (settings: StoreSettings, database: string): string => `${settings.NAMESPACE}_${database}`;

/** Waits for MongoDB, since under an orchestrator it may well start later than we do. */
export async function connectMongo(
  settings: StoreSettings,
  { database, appName }: { database: string; appName: string },
  log: Logger,
): Promise<Connection> {
  for (;;) {
    try {
      const connection = await mongoose
        .createConnection(settings.MONGO_URL, {
          dbName: databaseName(settings, database),
          appName,
          // Majority reads and writes, so that a crash or a failover cannot roll back what was acted on.
          writeConcern: { w: 'majority' },
          readConcern: { level: 'majority' },
          readPreference: 'primary',
          // A server that is down or frozen shows within seconds, as an error and not as a wait.
          serverSelectionTimeoutMS: 2000,
          connectTimeoutMS: 4000,
          heartbeatFrequencyMS: 1000,
          // Firewalls drop idle connections without a word, and the heartbeat has a connection of its own.
          maxIdleTimeMS: 60_000,
          // An election takes longer than server selection waits, so the driver's retry would slow writes and save none.
          retryWrites: false,
          bufferCommands: false,
          ignoreUndefined: true,
        })
        .asPromise();
      connection.on('error', (err) => log.warn({ err }, 'MongoDB connection error'));
      await requireTransactions(connection);
      // A URL with no login connects, and would fail only at the first query, with no word of the setting.
      await connection.db!.command({ listCollections: 1, nameOnly: true, authorizedCollections: true });
      return connection;
    } catch (error) {
      if (error instanceof StartupError) throw error;
      if (!isOutage(error)) throw new StartupError(`MONGO_URL: ${(error as Error).message}`);
      log.warn({ err: error }, 'waiting for MongoDB at MONGO_URL');
      await sleep(500);
    }
  }
}

async function requireTransactions(connection: Connection): Promise<void> {
  const hello = await connection.getClient().db('admin').command({ hello: 1 });
  if (hello.setName || hello.msg === 'isdbgrid') return;
  await connection.close();
  throw new StartupError(
    'MONGO_URL: this MongoDB is not a replica set, so it has no transactions. One node is enough: start mongod with --replSet rs0 and run rs.initiate().',
  );
}

export const isDuplicateKey = (error: unknown): boolean =>
  error instanceof mongo.MongoServerError && error.code === DUPLICATE_KEY;

/** Whether an error says that MongoDB was out of reach, and nothing about the work itself. */
export function isOutage(error: unknown): boolean {
  // A bulk write wraps whatever interrupted it.
  const inner = error instanceof mongo.MongoBulkWriteError ? error.errorResponse : (error as Error | undefined)?.cause;
  if (inner instanceof Error && isOutage(inner)) return true;
  return (
    error instanceof mongo.MongoNetworkError ||
    error instanceof mongo.MongoServerSelectionError ||
    error instanceof mongoose.Error.MongooseServerSelectionError ||
    error instanceof mongo.MongoWriteConcernError ||
    (error instanceof mongo.MongoError &&
      (OUTAGE_CODES.has(Number(error.code)) ||
        error.hasErrorLabel('RetryableWriteError') ||
        error.hasErrorLabel('UnknownTransactionCommitResult')))
  );
}
