import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { type Logger, redisKey, repeat, type Repeating, within } from '#platform';
import { SETTINGS, type Settings } from '../settings.js';
import { isStoreOutage, LOG, REDIS } from './connections.js';

/** Background work that repeats until the gateway stops. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly running: Repeating[] = [];

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onEachGateway(chore: string, periodMs: number, pass: () => Promise<unknown>): void {
    // An outage is reported once, by the connection that has it.
    const report = (err: unknown): void =>
      this.log[isStoreOutage(err) ? 'debug' : 'error']({ err, chore }, 'chore failed');
    this.running.push(repeat(periodMs, pass, report));
  }

  /** The first gateway to claim a period does the chore. Two may overlap, so it must be safe to do twice. */
  onOneGateway(chore: string, periodMs: number, pass: () => Promise<unknown>): void {
    const key = redisKey(this.settings, 'chore', chore);
    const claim = (): Promise<unknown> => this.redis.set(key, 1, 'PX', Math.round(periodMs * 0.9), 'NX');
    this.onEachGateway(chore, periodMs, async () => (await claim()) && pass());
  }

  async onModuleDestroy(): Promise<void> {
    await within(1000, Promise.all(this.running.map((chore) => chore.stop())));
  }
}
