import type { Redis } from 'ioredis';
import { redisKey } from './redis.js';
import type { StoreSettings } from './settings.js';

const LIFETIMES_MS = {
  /** Set by a gateway, so that executors stop the run's calls. */
  cancelled: 3600_000,
  /** Renewed by an executor while it runs a call of the run, so that gateways go on waiting. */
  working: 10_000,
};

type Flag = keyof typeof LIFETIMES_MS;

/** Short-lived signals between gateways and executors about a running call. Losing one changes no outcome. */
export class RunFlags {
  constructor(
    private readonly redis: Redis,
    private readonly settings: StoreSettings,
  ) {}

  async set(flag: Flag, runIds: string[]): Promise<void> {
    await Promise.all(runIds.map((id) => this.redis.set(this.keyOf(flag, id), 1, 'PX', LIFETIMES_MS[flag])));
  }

  async having(flag: Flag, runIds: string[]): Promise<Set<string>> {
    const found = runIds.length > 0 ? await this.redis.mget(runIds.map((id) => this.keyOf(flag, id))) : [];
    return new Set(runIds.filter((_id, n) => found[n]));
  }

  private keyOf(flag: Flag, runId: string): string {
    return redisKey(this.settings, flag, runId);
  }
}
