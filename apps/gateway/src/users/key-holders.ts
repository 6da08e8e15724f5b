import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { redisKey } from '#platform';
import { SETTINGS, type Settings } from '../settings.js';
import { REDIS } from '../stores/connections.js';
import { newId } from '../stores/new-id.js';
import type { User } from './user.schema.js';

/** Cache lifetime, in case an invalidation is lost. */
const KEEP_MS = 60_000;
const MAX_KEPT = 10_000;

/**
 * Caches users by their keys, since Redis answers several times sooner than MongoDB. Each use checks a stamp in Redis
 * that any change to a user replaces, so a revoked key still stops at once on every gateway.
 */
@Injectable()
export class KeyHolders {
  private readonly kept = new Map<string, { user: User; stamp: string; untilMs: number }>();
  private readonly stampKey: string;

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.stampKey = redisKey(settings, 'users-stamp');
  }

  async holderOf(keyHash: string, read: () => Promise<User | null>): Promise<User | null> {
    const stamp = await this.stamp();
    const known = this.kept.get(keyHash);
    if (known?.stamp === stamp && known.untilMs > Date.now()) return known.user;
    const untilMs = Date.now() + KEEP_MS;
    const user = await read();
    if (this.kept.size >= MAX_KEPT) this.kept.clear();
    if (user) this.kept.set(keyHash, { user, stamp, untilMs });
    return user;
  }

  async stamp(): Promise<string> {
    return (await this.redis.get(this.stampKey)) ?? this.forgetAll();
  }

  /**
   * Invalidates every gateway's cache. Call it after storing a change to a user or their tokens, and before responding.
   */
  async forgetAll(): Promise<string> {
    const stamp = newId();
    await this.redis.set(this.stampKey, stamp, 'EX', 3600);
    return stamp;
  }
}
