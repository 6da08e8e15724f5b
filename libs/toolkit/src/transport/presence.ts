import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { Connection } from 'mongoose';
import { type Logger, redisKey, type StoreSettings } from '#platform';

export const BEAT_MS = 1000;
const PRESUMED_DEAD_MS = 4000;
/** Work that takes this long may be waiting on a dead executor's transaction. */
const SLOW_MS = 500;

const familyOf = (settings: StoreSettings, toolset: string): string => `tallyline/${settings.NAMESPACE}/${toolset}/`;

/** The name under which one executor shows in MongoDB's list of operations. */
export const newInstanceName = (settings: StoreSettings, toolset: string): string =>
  familyOf(settings, toolset) + randomUUID();

/** Tells a toolset's executors which of them are alive and what they serve, and clears up after the dead. */
export class Presence {
  private readonly working = new Set<{ since: number }>();

  constructor(
    private readonly self: { settings: StoreSettings; toolset: string; instance: string; revisions: string[] },
    private readonly redis: Redis,
    private readonly connection: Connection,
    private readonly log: Logger,
  ) {}

  async beat(): Promise<void> {
    const { instance, revisions } = this.self;
    const marks = this.redis.pipeline();
    for (const name of [instance, ...revisions]) marks.set(this.keyOf(name), 1, 'PX', PRESUMED_DEAD_MS);
    await marks.exec();
  }

  async someoneServes(revision: string): Promise<boolean> {
    return this.isAlive(revision);
  }

  async whileWorking<T>(work: () => Promise<T>): Promise<T> {
    const mark = { since: Date.now() };
    this.working.add(mark);
    try {
      return await work();
    } finally {
      this.working.delete(mark);
    }
  }

  /**
   * A killed or frozen executor leaves its transactions open, and MongoDB blocks all who touch the same documents for
   * over a minute. Ending one is always safe: it has not committed, and its call is delivered again.
   */
  async endOrphanedTransactions(): Promise<void> {
    const [oldest] = this.working;
    if (!oldest || Date.now() - oldest.since < SLOW_MS) return;
    const admin = this.connection.getClient().db('admin');
    const family = familyOf(this.self.settings, this.self.toolset);
    const open = await admin
      .aggregate<{ appName: string; lsid: { id: unknown } }>(
        [
          { $currentOp: { idleSessions: true } },
          { $match: { transaction: { $exists: true }, appName: { $regex: `^${family}`, $ne: this.self.instance } } },
        ],
        { readConcern: { level: 'local' } },
      )
      .toArray();
    for (const { appName, lsid } of open) {
      if (await this.isAlive(appName)) continue;
      await admin.command({ killSessions: [{ id: lsid.id }] });
      this.log.warn({ executor: appName }, "ended a dead executor's transaction");
    }
  }

  private async isAlive(name: string): Promise<boolean> {
    return (await this.redis.exists(this.keyOf(name))) === 1;
  }

  private keyOf(name: string): string {
    return redisKey(this.self.settings, 'alive', name);
  }
}
