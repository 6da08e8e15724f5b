import { Injectable } from '@nestjs/common';
import { Chores } from '../../stores/chores.js';
import { Stores } from '../../stores/stores.js';
import type { Run } from '../logic/run.js';

/** Well inside the time that the sweep leaves a run alone after it was stored. */
const RENEW_MS = 500;
const LEASE_MS = 4000;

/** Shows the sweep the steps that this gateway is taking with no job. A quick one ends before it needs a lease. */
@Injectable()
export class Leases {
  private readonly held = new Map<Promise<void>, string>();

  constructor(
    private readonly stores: Stores,
    chores: Chores,
  ) {
    chores.onEachGateway('renew leases', RENEW_MS, () => this.renew());
  }

  keyOf(runId: string, ticket: number): string {
    return this.stores.redisKey('lease', runId, String(ticket));
  }

  /** `step` must not reject. */
  holdDuring({ id, ticket }: Run, step: Promise<void>): void {
    this.held.set(step, this.keyOf(id, ticket));
    void step.then(() => this.held.delete(step));
  }

  async allReleased(): Promise<void> {
    await Promise.all(this.held.keys());
  }

  private async renew(): Promise<void> {
    const renewals = this.stores.redis.pipeline();
    for (const key of this.held.values()) renewals.set(key, 1, 'PX', LEASE_MS);
    await renewals.exec();
  }
}
