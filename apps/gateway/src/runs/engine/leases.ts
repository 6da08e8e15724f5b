import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { redisKey } from '#platform';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { REDIS } from '../../stores/connections.js';
import type { Run } from '../logic/run.js';

/** The sweep ignores a run for 1.5 s after it was stored, so the first renewal comes in time. */
const RENEW_MS = 500;
const LEASE_MS = 4000;

/**
 * A new run's first step has no job, so the sweep would think that it was lost. A lease is a short-lived key in Redis
 * which shows that the step is still running. It is first written at the next renewal, so a quick step costs no write.
 */
@Injectable()
export class Leases {
  private readonly held = new Map<Promise<void>, string>();

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    chores: Chores,
  ) {
    chores.onEachGateway('renew leases', RENEW_MS, () => this.renew());
  }

  keyOf(runId: string, fencingToken: number): string {
    return redisKey(this.settings, 'lease', runId, String(fencingToken));
  }

  /** `step` must not reject. */
  holdDuring({ id, fencingToken }: Run, step: Promise<void>): void {
    this.held.set(step, this.keyOf(id, fencingToken));
    void step.then(() => this.held.delete(step));
  }

  async allReleased(): Promise<void> {
    await Promise.all(this.held.keys());
  }

  private async renew(): Promise<void> {
    const renewals = this.redis.pipeline();
    for (const key of this.held.values()) renewals.set(key, 1, 'PX', LEASE_MS);
    await renewals.exec();
  }
}
