import { failure, type ToolResult } from '#contracts';
import { isOutage, isRedisOutage } from '#platform';
import { PostgresOutage } from '../postgres/errors.js';
import type { Sql } from '../postgres/sql.js';
import type { TimedWork } from '../timed/every.js';

/** The database in which a toolset's writes commit, together with their receipts and outbox messages. */
export abstract class TransactionalStore {
  abstract readonly receipts: Receipts;
  abstract readonly outbox: Outbox;
  abstract readonly sql?: Sql;
  /** Upkeep that the database does not do by itself. */
  abstract readonly upkeep?: TimedWork[];
  /** Given every provider's instance once, before any call. */
  abstract prepareProviders?(providers: unknown[]): void;
  abstract isReady?(): Promise<boolean>;
  abstract close?(): Promise<void>;
}

/** The result that replaces a receipt's own when its user is erased. */
export const ERASED = failure('cancelled', 'The user has been erased.');

/** Each write's result, stored under its call's key. The first receipt to commit for a key is the outcome. */
export interface Receipts {
  find(key: string): Promise<ToolResult | null>;
  /** Commits what `write` changes together with its result. If the key has a receipt already, it commits nothing. */
  commit(
    key: string,
    userId: string,
    write: (transaction: WriteTransaction) => Promise<ToolResult>,
  ): Promise<ToolResult>;
  /** Stores `result` unless the key has a receipt already, and returns whichever is stored. */
  settle(key: string, userId: string, result: ToolResult): Promise<ToolResult>;
  /** Removes the user's data from their receipts. The keys stay, to stop late deliveries. */
  blank(userId: string): Promise<void>;
  /** The open transactions of all the toolset's executors. */
  openTransactions(): Promise<OpenTransaction[]>;
}

export interface WriteTransaction {
  /** Whether any query has been made in it. */
  isUsed(): boolean;
  addMessage(message: OutboxMessage): Promise<void>;
}

export interface OpenTransaction {
  executorId: string;
  end(): Promise<unknown>;
}

/** Something that a write wants sent once it has committed. */
export interface OutboxMessage {
  key: string;
  /** The name of the `@Sender` that sends it. */
  sender: string;
  userId: string;
  /** JSON. */
  payload: string;
  createdAt: Date;
}

export type DueMessage = OutboxMessage & { tries: number };

export interface DeliveryState {
  status: 'waiting' | 'delivered' | 'abandoned';
  /** When it may next be sent, or when its delivery ended. */
  dueAt: Date;
}

export interface Outbox {
  /** Takes a message that is due, counts the try, and hides it from other executors until `until`. */
  takeDue(senders: string[], now: Date, until: Date): Promise<DueMessage | null>;
  record(key: string, state: DeliveryState): Promise<void>;
  countWaiting(): Promise<number>;
  erase(userId: string): Promise<void>;
}

/** Whether an error means that a store was unreachable, and so says nothing about the work itself. */
export const isStoreOutage = (error: unknown): boolean =>
  isOutage(error) || isRedisOutage(error) || error instanceof PostgresOutage;
