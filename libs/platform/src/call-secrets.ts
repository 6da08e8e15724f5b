import type { Redis } from 'ioredis';
import type { Args } from '#contracts';
import { redisKey } from './redis.js';
import type { StoreSettings } from './settings.js';

/** The secret arguments of direct calls, by run. They are stored separately, because runs and jobs are kept after the call. */
export class CallSecrets {
  constructor(
    private readonly redis: Redis,
    private readonly settings: StoreSettings,
  ) {}

  async put(runId: string, secrets: Args, lifetimeMs: number): Promise<void> {
    await this.redis.set(this.keyOf(runId), JSON.stringify(secrets), 'PX', lifetimeMs);
  }

  async find(runId: string): Promise<Args | null> {
    return JSON.parse((await this.redis.get(this.keyOf(runId))) ?? 'null') as Args | null;
  }

  /** Never rejects: what cannot be removed now expires. */
  async remove(runId: string): Promise<void> {
    await this.redis.del(this.keyOf(runId)).catch(() => undefined);
  }

  private keyOf(runId: string): string {
    return redisKey(this.settings, 'secrets', runId);
  }
}
