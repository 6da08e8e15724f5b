import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection, mongo } from 'mongoose';
import type { Logger } from './logger.js';
import { repeat } from './repeat.js';

export interface MigrationProgress {
  /** Where to resume after a kill: any value that MongoDB can store, such as the last `_id` of the batch. */
  checkpoint: unknown;
  /** How many documents are done in all. */
  done: number;
  total?: number;
}

export interface Migration {
  connection: Connection;
  /** What the last `advance` stored, or undefined at the step's first run. */
  checkpoint: unknown;
  /** What the last `advance` counted, or 0. */
  done: number;
  /** Call it after each batch. It throws if another process has taken the step over. */
  advance(progress: MigrationProgress): Promise<void>;
}

export interface MigrationStep {
  /** The version that it leads to, from the one below. */
  to: number;
  /** What the log calls it. */
  name: string;
  /** The batch after the last `advance` runs again after a kill, so a batch must be safe to run twice. */
  run(migration: Migration): Promise<void>;
}

export interface FormatRecord {
  _id: string;
  /** Raised as a step begins, so that an older release refuses half-migrated data too. */
  version: number;
  unfinished?: Partial<MigrationProgress> & { from: number; holder: string; renewedAt: Date };
}

/** A lock expires when it has not been renewed for this long. */
const LOCK_MS = 10_000;
const RENEW_MS = 2000;
const POLL_MS = 250;

class LockLost extends Error {}

export const formatRecords = (connection: Connection): mongo.Collection<FormatRecord> =>
  connection.getClient().db(connection.name).collection('formats');

/** The version that every document of the kind has reached. */
export const settledVersion = (record: FormatRecord): number => record.unfinished?.from ?? record.version;

/** Resolves once the step is done, by this process or by another. */
export async function runStep(
  connection: Connection,
  kind: string,
  step: MigrationStep,
  parentLog?: Logger,
): Promise<void> {
  const records = formatRecords(connection);
  // These lines are logged at any LOG_LEVEL, since `tallyline start` reads them to tell a long migration from a hang.
  const log = parentLog?.child({ kind, to: step.to, step: step.name }, { level: 'info' });
  const read = async (): Promise<FormatRecord> => (await records.findOne({ _id: kind }))!;
  const holder = randomUUID();

  const report = async (): Promise<void> => {
    const { unfinished } = await read();
    const message = unfinished?.holder === holder ? 'migrating' : 'waiting for another process to migrate';
    if (unfinished) log?.info({ done: unfinished.done ?? 0, total: unfinished.total }, message);
  };
  const held = { _id: kind, 'unfinished.holder': holder };
  const renew = (): Promise<unknown> => records.updateOne(held, { $currentDate: { 'unfinished.renewedAt': true } });
  const change = async (update: mongo.UpdateFilter<FormatRecord>): Promise<void> => {
    if (!(await records.updateOne(held, update)).matchedCount) throw new LockLost();
  };
  const advance: Migration['advance'] = ({ checkpoint, done, total }) =>
    change({
      $set: { 'unfinished.checkpoint': checkpoint, 'unfinished.done': done, 'unfinished.total': total },
      $currentDate: { 'unfinished.renewedAt': true },
    });

  const warn = (err: unknown): void => log?.warn({ err }, 'could not renew or release the migration lock');
  const beat = repeat(RENEW_MS, () => renew().then(report), warn);
  try {
    for (let record = await read(); settledVersion(record) < step.to; record = await read()) {
      const locked = await takeLock(records, record, step.to, holder);
      if (!locked) {
        await sleep(POLL_MS);
        continue;
      }
      await report();
      try {
        await step.run({ connection, checkpoint: locked.checkpoint, done: locked.done ?? 0, advance });
        await change({ $unset: { unfinished: true } });
        log?.info('migrated');
      } catch (error) {
        if (!(error instanceof LockLost)) throw error;
      }
    }
  } finally {
    await beat.stop();
    // After a failure, the next start need not wait for the lock to lapse.
    await records.updateOne(held, { $set: { 'unfinished.renewedAt': new Date(0) } }).catch(warn);
  }
}

/** Returns the progress so far, or nothing if another process holds the lock. Its expiry uses the server's clock. */
async function takeLock(
  records: mongo.Collection<FormatRecord>,
  seen: FormatRecord,
  to: number,
  holder: string,
): Promise<FormatRecord['unfinished']> {
  const isFree = seen.unfinished
    ? { unfinished: { $exists: true }, $expr: { $lt: ['$unfinished.renewedAt', { $subtract: ['$$NOW', LOCK_MS] }] } }
    : { unfinished: { $exists: false } };
  const record = await records.findOneAndUpdate(
    { _id: seen._id, version: seen.version, ...isFree },
    {
      $set: { version: to, 'unfinished.from': settledVersion(seen), 'unfinished.holder': holder },
      $currentDate: { 'unfinished.renewedAt': true },
    },
    { returnDocument: 'after' },
  );
  return record?.unfinished;
}
