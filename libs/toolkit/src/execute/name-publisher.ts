import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { type Args, NAMES_CHANNEL, namesId, type NamesOwner, type OwnNames } from '#contracts';
import { type Logger, redisKey, type SharedDatabase, stackFrames, type StoreSettings } from '#platform';
import { LOG, REDIS, SETTINGS, SHARED, TOOLSET } from '../module/host.js';
import type { Toolset } from '../toolset.js';

/** Other users can change a user's names too, so even a call that changes none refreshes them after this long. */
const FRESH_MS = { read: 30_000, write: 600_000 };

/** Stores what `@Names()` returns where gateways read it, so that a message need not wait for an executor. */
@Injectable()
export class NamePublisher {
  /** When each user's names were last stored. It is emptied now and then, to bound its size. */
  private readonly publishedAt = new Map<string, number>();
  private emptiedAt = Date.now();

  constructor(
    @Inject(TOOLSET) private readonly toolset: Toolset,
    @Inject(SHARED) private readonly shared: SharedDatabase,
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) private readonly settings: StoreSettings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  /** Names are only hints, so a failure here never fails the call that has just ended. */
  async publishAfter(
    owner: NamesOwner,
    write: { tool: string; args: Args } | null,
    find: () => Promise<OwnNames>,
  ): Promise<void> {
    if (Date.now() - this.emptiedAt > FRESH_MS.write) {
      this.publishedAt.clear();
      this.emptiedAt = Date.now();
    }
    const _id = namesId(owner, this.toolset.name);
    const unchanged = !write || this.toolset.guide?.tools?.[write.tool]?.keepsNames?.(write.args);
    const age = Date.now() - (this.publishedAt.get(_id) ?? 0);
    if (unchanged && age < FRESH_MS[write ? 'write' : 'read']) return;
    this.publishedAt.set(_id, Date.now());
    try {
      const { names, sharedAs: group } = await find();
      const sharedAs = group && `${owner.tenant ? JSON.stringify(owner.tenant) : ''}${this.toolset.name} ${group}`;
      const options = { upsert: true, ignoreUndefined: true };
      const own = await this.shared.names.replaceOne({ _id }, { names, sharedAs }, options);
      const others = sharedAs ? await this.shared.names.updateMany({ sharedAs }, { $set: { names } }) : null;
      if (others?.modifiedCount) await this.invalidate('');
      else if (own.modifiedCount + own.upsertedCount > 0) await this.invalidate(_id);
    } catch (error) {
      this.publishedAt.delete(_id);
      this.log.warn({ error: (error as Error).name, at: stackFrames(error as Error) }, 'names could not be posted');
    }
  }

  async erase(userId: string): Promise<void> {
    // The ids of their names in a tenant or a binding go on from this one with a space.
    const id = namesId({ userId }, this.toolset.name);
    await this.shared.names.deleteMany({ _id: { $gte: id, $lt: `${id}!` } });
  }

  /** Tells gateways which record to drop from their caches. An empty id means all of them. */
  private invalidate(id: string): Promise<unknown> {
    return this.redis.publish(redisKey(this.settings, NAMES_CHANNEL), id);
  }
}
