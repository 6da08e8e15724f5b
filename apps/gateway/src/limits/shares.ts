import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import type { Response } from 'express';
import type { Redis } from 'ioredis';
import { redisKey } from '#platform';
import { Problem } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from '../stores/chores.js';
import { REDIS } from '../stores/connections.js';

/** Above the ten files that one message may have. */
const MAX_UPLOADS = 12;
const STREAMS_FOR_EACH_RUN = 2;
const RENEW_MS = 5000;
/** How long the requests of a gateway that died still count. */
const HELD_MS = 15_000;

/** A user's open requests are a sorted set, scored by expiry. ARGV: now, lifetime, the new request's id, the limit. */
const TAKE = `
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, ARGV[1])
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[4]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[1] + ARGV[2], ARGV[3])
return redis.call('PEXPIRE', KEYS[1], ARGV[2])`;

/** Bounds the long requests that each user has open at once, over all gateways. */
@Injectable()
export class Shares {
  private readonly held = new Set<{ key: string; id: string }>();

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    chores.onEachGateway('renew shares', RENEW_MS, () => this.renew());
  }

  /** Counts the request against the user's limit until its response closes, or refuses it with a 429. */
  async hold(userId: string, kind: 'streams' | 'uploads', response: Response): Promise<void> {
    const share = kind === 'uploads' ? MAX_UPLOADS : STREAMS_FOR_EACH_RUN * this.settings.OPEN_RUNS_PER_USER;
    const place = { key: redisKey(this.settings, 'share', kind, userId), id: randomUUID() };
    if (!(await this.redis.eval(TAKE, 1, place.key, Date.now(), HELD_MS, place.id, share)))
      throw tooManyAtOnce(share, kind);

    const release = (): void => {
      this.held.delete(place);
      this.redis.zrem(place.key, place.id).catch(() => undefined);
    };
    this.held.add(place);
    if (response.closed) release();
    else response.once('close', release);
  }

  private async renew(): Promise<void> {
    const renewals = this.redis.pipeline();
    for (const { key, id } of this.held) renewals.zadd(key, Date.now() + HELD_MS, id).pexpire(key, HELD_MS);
    await renewals.exec();
  }
}

export function tooManyAtOnce(share: number, what: string): Problem {
  const detail = `A user may have ${share} ${what} at once. Try again when one has ended.`;
  return new Problem(429, 'too_many_at_once', detail, { retryAfterSeconds: 5 });
}
