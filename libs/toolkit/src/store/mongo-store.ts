import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientSession, Connection, mongo } from 'mongoose';
import { OUTCOME_LIFETIME_MS, type ToolResult } from '#contracts';
import { isDuplicateKey } from '#platform';
import type { Identity } from '../module/host.js';
import {
  type DeliveryState,
  type DueMessage,
  ERASED,
  type OpenTransaction,
  type Outbox,
  type OutboxMessage,
  type Receipts,
  type TransactionalStore,
  type WriteTransaction,
} from './transactional-store.js';

const EXPIRY = { expireAfterSeconds: OUTCOME_LIFETIME_MS / 1000 };

interface Receipt {
  _id: string;
  userId?: string;
  /** JSON, since a result may hold keys that MongoDB does not take. */
  result: string;
  createdAt: Date;
}

type StoredMessage = Omit<DueMessage, 'key'> & DeliveryState & { _id: string };

export const inTransaction = <T>(connection: Connection, work: (session: ClientSession) => Promise<T>): Promise<T> =>
  connection.transaction(work, { readConcern: { level: 'snapshot' }, writeConcern: { w: 'majority' } });

export async function openMongoStore(connection: Connection, { family }: Identity): Promise<TransactionalStore> {
  const receipts = connection.db!.collection<Receipt>('receipts');
  const messages = connection.db!.collection<StoredMessage>('tallyline_outbox');
  const byAgeAndUser: mongo.IndexDescription[] = [{ key: { createdAt: 1 }, ...EXPIRY }, { key: { userId: 1 } }];
  await receipts.createIndexes(byAgeAndUser);
  await messages.createIndexes([...byAgeAndUser, { key: { status: 1, dueAt: 1 } }]);
  const outbox = new MongoOutbox(messages);
  return { receipts: new MongoReceipts(connection, receipts, outbox, family), outbox };
}

export class MongoReceipts implements Receipts {
  constructor(
    private readonly connection: Connection,
    private readonly receipts: mongo.Collection<Receipt>,
    private readonly outbox: MongoOutbox,
    /** The prefix of the names of all the toolset's connections. */
    private readonly family: string,
  ) {}

  async find(key: string): Promise<ToolResult | null> {
    const receipt = await this.receipts.findOne({ _id: key });
    return receipt && (JSON.parse(receipt.result) as ToolResult);
  }

  async commit(
    key: string,
    userId: string,
    write: (transaction: WriteTransaction) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    try {
      return await inTransaction(this.connection, async (session) => {
        const result = await write({
          isUsed: () => !isStarting(session),
          addMessage: (message) => this.outbox.add(message, session),
        });
        await this.receipts.insertOne(receiptOf(key, userId, result), { session });
        return result;
      });
    } catch (error) {
      // If another delivery has committed, this one hits a duplicate key: the receipt's, or one of the tool's own.
      const raced = isDuplicateKey(error) && (await this.receipts.findOne({ _id: key }, { readConcern: 'local' }));
      if (raced) return this.winner(key);
      throw error;
    }
  }

  async settle(key: string, userId: string, result: ToolResult): Promise<ToolResult> {
    try {
      await this.receipts.insertOne(receiptOf(key, userId, result));
      return result;
    } catch (error) {
      if (isDuplicateKey(error)) return this.winner(key);
      throw error;
    }
  }

  async blank(userId: string): Promise<void> {
    await this.receipts.updateMany({ userId }, { $set: { result: JSON.stringify(ERASED) }, $unset: { userId: true } });
  }

  async openTransactions(): Promise<OpenTransaction[]> {
    const admin = this.connection.getClient().db('admin');
    const open = admin.aggregate<{ appName: string; lsid: { id: unknown } }>(
      [
        { $currentOp: { idleSessions: true } },
        { $match: { transaction: { $exists: true }, appName: { $regex: `^${this.family}` } } },
      ],
      { readConcern: { level: 'local' } },
    );
    return (await open.toArray()).map(({ appName, lsid }) => ({
      executorId: appName.slice(this.family.length),
      end: () => admin.command({ killSessions: [{ id: lsid.id }] }),
    }));
  }

  /** The other delivery's result. The unique index sees a receipt a moment before a majority read does. */
  private async winner(key: string): Promise<ToolResult> {
    for (let tries = 0; tries < 200; tries++) {
      const result = await this.find(key);
      if (result) return result;
      await sleep(25);
    }
    throw new Error(`The receipt of ${key} did not become durable.`);
  }
}

class MongoOutbox implements Outbox {
  constructor(private readonly messages: mongo.Collection<StoredMessage>) {}

  async add({ key, ...message }: OutboxMessage, session: ClientSession): Promise<void> {
    const state = { status: 'waiting', tries: 0, dueAt: message.createdAt } as const;
    await this.messages.insertOne({ _id: key, ...message, ...state }, { session });
  }

  async takeDue(senders: string[], now: Date, until: Date): Promise<DueMessage | null> {
    const due = await this.messages.findOneAndUpdate(
      { status: 'waiting', dueAt: { $lte: now }, sender: { $in: senders } },
      { $set: { dueAt: until }, $inc: { tries: 1 } },
      { sort: { dueAt: 1 }, returnDocument: 'after' },
    );
    return due && { ...due, key: due._id };
  }

  async record(key: string, state: DeliveryState): Promise<void> {
    await this.messages.updateOne({ _id: key, status: 'waiting' }, { $set: state });
  }

  countWaiting(): Promise<number> {
    return this.messages.countDocuments({ status: 'waiting' });
  }

  async erase(userId: string): Promise<void> {
    await this.messages.deleteMany({ userId });
  }
}

/** The driver starts a transaction with its first operation, but leaves this state out of its types. */
const isStarting = (session: ClientSession): boolean =>
  (session as unknown as { transaction: { isStarting: boolean } }).transaction.isStarting;

const receiptOf = (key: string, userId: string, result: ToolResult): Receipt => ({
  _id: key,
  userId,
  result: JSON.stringify(result),
  createdAt: new Date(),
});
