import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import mongoose from 'mongoose';
import { within } from '#platform';
import { unavailable } from '../http/problem.js';
import { Chores } from './chores.js';
import { Stores } from './stores.js';

const PROBE_MS = 500;
const FROZEN_MS = 2500;

/** Knows whether the stores answer, so that a request is refused at once where it would otherwise hang. */
@Injectable()
export class StoreHealth implements CanActivate {
  private answering = true;

  constructor(
    private readonly stores: Stores,
    chores: Chores,
  ) {
    chores.onEachGateway('probe stores', PROBE_MS, () => this.probe());
  }

  async probe(): Promise<boolean> {
    const { mongo, redis } = this.stores;
    const pings = Promise.all([mongo.db!.command({ ping: 1 }), redis.ping()]);
    return (this.answering = await within(FROZEN_MS, pings).catch(() => false));
  }

  canActivate(context: ExecutionContext): boolean {
    const { mongo, redis } = this.stores;
    const up = this.answering && redis.status === 'ready' && mongo.readyState === mongoose.ConnectionStates.connected;
    if (up || /^\/(health|metrics)\b/.test(context.switchToHttp().getRequest<Request>().path)) return true;
    throw unavailable();
  }
}
