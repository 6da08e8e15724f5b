import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { InjectConnection } from '@nestjs/mongoose';
import type { Request } from 'express';
import type { Redis } from 'ioredis';
import type { Connection } from 'mongoose';
import { storesTakeWork, within } from '#platform';
import { unavailable } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from '../stores/chores.js';
import { REDIS, SUBSCRIBER, WORKER_REDIS } from '../stores/connections.js';

const PROBE_MS = 500;
const FROZEN_MS = 2500;

/** Knows whether the stores answer, so that a request is refused at once where it would otherwise hang. */
@Injectable()
export class StoreHealth implements CanActivate {
  private answering = true;
  private mongoAnsweredAt = 0;

  constructor(
    @InjectConnection() private readonly mongo: Connection,
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(WORKER_REDIS) private readonly workerRedis: Redis,
    @Inject(SUBSCRIBER) private readonly subscriber: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    chores: Chores,
  ) {
    // Not `readyState`, which also says "disconnected" whenever this process has been busy for a second.
    mongo.on('disconnected', () => (this.answering = false));
    mongo.getClient().on('connectionCheckedIn', () => (this.mongoAnsweredAt = Date.now()));
    chores.onEachGateway('probe stores', PROBE_MS, () => this.probe());
  }

  /** Also checks that Redis takes writes. The guard does not, so that an operator can still empty a full Redis. */
  async isReady(): Promise<boolean> {
    const connections = { redis: this.redis, others: [this.workerRedis, this.subscriber] };
    return (await Promise.all([this.probe(), storesTakeWork(this.settings, connections)])).every(Boolean);
  }

  private async probe(): Promise<boolean> {
    const pings = Promise.all([
      // Under load the ping can wait for a free connection, so other commands that succeed also count as healthy.
      within(FROZEN_MS, this.mongo.db!.command({ ping: 1 })).then(
        (inTime) => inTime || Date.now() - this.mongoAnsweredAt < PROBE_MS,
      ),
      within(FROZEN_MS, this.redis.ping()),
    ]);
    return (this.answering = (await pings.catch(() => [false])).every(Boolean));
  }

  canActivate(context: ExecutionContext): boolean {
    const up = this.answering && this.redis.status === 'ready';
    if (up || /^\/(health|metrics)\b/.test(context.switchToHttp().getRequest<Request>().path)) return true;
    throw unavailable();
  }
}
