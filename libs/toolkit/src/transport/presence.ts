import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { type Logger, redisKey, type StoreSettings } from '#platform';
import { type Identity, IDENTITY, LOG, REDIS, SETTINGS } from '../module/host.js';
import { ToolRegistry } from '../module/tool-registry.js';
import { isStoreOutage, TransactionalStore } from '../store/transactional-store.js';

export const HEARTBEAT_MS = 1000;
const PRESUMED_DEAD_MS = 4000;
/** Work that takes this long may be waiting on a dead executor's transaction. */
const SLOW_MS = 500;

/** Tracks which executors are alive and which revisions of tools they serve, and ends dead ones' transactions. */
@Injectable()
export class Presence {
  private readonly working = new Set<{ since: number }>();
  /** When the database last refused to end a dead executor's transaction. */
  private refusedAt = 0;

  constructor(
    private readonly registry: ToolRegistry,
    private readonly store: TransactionalStore,
    @Inject(IDENTITY) private readonly self: Identity,
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) private readonly settings: StoreSettings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  async heartbeat(): Promise<void> {
    const { family, id } = this.self;
    const revisions = [...this.registry.declared.tools.values()].map(({ entry }) => entry.revision);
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

  /** True if the database refuses to end dead executors' transactions. A slow write may then be waiting for one. */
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
      for (const { executorId, end } of await this.store.receipts.openTransactions()) {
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
    return redisKey(this.settings, 'alive', name);
  }
}
