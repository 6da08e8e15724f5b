import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { type Logger, redisKey, type StoreSettings } from '#platform';
import { isStoreOutage } from '../receipts/transactional-store.js';
import type { Receipts } from '../receipts/receipts.js';

export const BEAT_MS = 1000;
const PRESUMED_DEAD_MS = 4000;
/** Work that takes this long may be waiting on a dead executor's transaction. */
const SLOW_MS = 500;

/** Together, these name an executor in a database's list of connections. */
export interface Identity {
  /** What all executors of one toolset share. */
  family: string;
  id: string;
}

export const newIdentity = (settings: StoreSettings, toolset: string): Identity => ({
  family: `tallyline/${settings.NAMESPACE}/${toolset}/`,
  id: randomUUID(),
});

/** Tells a toolset's executors which of them are alive and what they serve, and clears up after the dead. */
export class Presence {
  private readonly working = new Set<{ since: number }>();
  private refusedAt = 0;

  constructor(
    private readonly self: Identity & { settings: StoreSettings; revisions: string[] },
    private readonly redis: Redis,
    private readonly receipts: Receipts,
    private readonly log: Logger,
  ) {}

  async beat(): Promise<void> {
    const { family, id, revisions } = this.self;
    const heartbeat = this.redis.pipeline();
    for (const name of [family + id, ...revisions]) heartbeat.set(this.keyOf(name), 1, 'PX', PRESUMED_DEAD_MS);
    await heartbeat.exec();
  }

  async someoneServes(revision: string): Promise<boolean> {
    return this.isAlive(revision);
  }

  async whileWorking<T>(work: () => Promise<T>): Promise<T> {
    const started = { since: Date.now() };
    this.working.add(started);
    try {
      return await work();
    } finally {
      this.working.delete(started);
    }
  }

  /** The database will not end dead executors' transactions, so a slow write may be waiting for one to expire. */
  get mayBeBlocked(): boolean {
    return Date.now() - this.refusedAt < PRESUMED_DEAD_MS;
  }

  /**
   * A killed or frozen executor leaves its transactions open, which blocks all who touch the same data for a minute or
   * more. Ending one is always safe: it has not committed, and its call is delivered again.
   */
  async endOrphanedTransactions(): Promise<void> {
    const [oldest] = this.working;
    if (!oldest || Date.now() - oldest.since < SLOW_MS) return;
    try {
      for (const { executorId, end } of await this.receipts.openTransactions()) {
        const executor = this.self.family + executorId;
        if (executorId === this.self.id || (await this.isAlive(executor))) continue;
        await end();
        this.log.warn({ executor }, "ended a dead executor's transaction");
      }
    } catch (err) {
      if (isStoreOutage(err)) throw err;
      if (!this.refusedAt)
        this.log.warn({ err }, "the database will not end a dead executor's transactions, so writes may wait for them");
      this.refusedAt = Date.now();
    }
  }

  private async isAlive(name: string): Promise<boolean> {
    return (await this.redis.exists(this.keyOf(name))) === 1;
  }

  private keyOf(name: string): string {
    return redisKey(this.self.settings, 'alive', name);
  }
}
