import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { redisKey } from '#platform';
import { Problem } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { REDIS } from '../stores/connections.js';

/** A page reads several times for each click, so direct reads have an allowance of their own, this much larger. */
const READS_PER_RUN = 10;

/** A household mistypes a few times. At this rate, a device's code would take millions of years to guess. */
const WRONG_CODES_PER_MINUTE = 10;

const COUNT = `
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('EXPIRE', KEYS[1], 60) end
return {count, redis.call('PTTL', KEYS[1])}`;

const UNCOUNT = `if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('DECR', KEYS[1]) end`;

type Kind = 'runs' | 'reads' | 'uploads' | 'wrong codes';

/** Counts each user's runs over all gateways, in a minute that begins with the first of them. */
@Injectable()
export class RateLimit {
  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async take(userId: string, kind: Kind): Promise<void> {
    const limit = this.settings.RATE_LIMIT_PER_MINUTE * (kind === 'reads' ? READS_PER_RUN : 1);
    if (limit > 0) await this.count(userId, kind, limit);
  }

  async giveBack(who: string, kind: Kind): Promise<void> {
    await this.redis.eval(UNCOUNT, 1, redisKey(this.settings, 'rate', kind, who));
  }

  /** Tries a code for someone with no key. It is counted first, so that guesses sent side by side cannot pass the limit. */
  async guess<T>(address: string, attempt: () => Promise<T>): Promise<T> {
    await this.count(address, 'wrong codes', WRONG_CODES_PER_MINUTE);
    const giveBack = (): Promise<void> => this.giveBack(address, 'wrong codes');
    const result = await attempt().catch(async (error: unknown) => {
      if (error instanceof Problem && error.code !== 'unknown_code') await giveBack();
      throw error;
    });
    await giveBack();
    return result;
  }

  private async count(who: string, kind: Kind, limit: number): Promise<void> {
    const key = redisKey(this.settings, 'rate', kind, who);
    const [count, leftMs] = (await this.redis.eval(COUNT, 1, key)) as [number, number];
    if (count <= limit) return;
    const retryAfterSeconds = Math.max(1, Math.ceil(leftMs / 1000));
    throw new Problem(
      429,
      'rate_limited',
      `The limit is ${limit} ${kind} a minute. Try again in ${retryAfterSeconds} s.`,
      { retryAfterSeconds },
    );
  }
}
