import { Inject, Injectable } from '@nestjs/common';
import { Problem } from '../../http/problem.js';
import { RateLimit } from '../../limits/rate-limit.js';
import { secondsUntilTomorrow, TokenUsage } from '../../limits/token-usage.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { RunStore } from '../engine/run-store.js';
import type { Run } from '../logic/run.js';

const RECOUNT_MS = 1000;

/** Refuses new work, before anything is stored, where a limit has been reached. */
@Injectable()
export class Admission {
  /** The last count, and all that this gateway has let in since. */
  private atMostUnderWay = 0;
  private counting?: Promise<void>;

  constructor(
    private readonly store: RunStore,
    private readonly rate: RateLimit,
    private readonly usage: TokenUsage,
    chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    chores.onEachGateway('count runs', RECOUNT_MS, () => this.recount());
  }

  async admit({ userId, model, rounds }: Run): Promise<void> {
    await this.rate.take(userId, rounds[0]?.calls[0]?.tool?.effect === 'read' ? 'reads' : 'runs');
    const spent = model && (await this.usage.refusal(userId));
    if (spent) throw new Problem(429, 'quota_exceeded', spent, { retryAfterSeconds: secondsUntilTomorrow() });

    const isFull = (): boolean => this.atMostUnderWay >= this.settings.MAX_OPEN_RUNS;
    if (isFull()) await this.recount();
    if (isFull())
      throw new Problem(503, 'overloaded', 'Too many runs are waiting. Try again shortly.', { retryAfterSeconds: 5 });
    this.atMostUnderWay++;
  }

  private recount(): Promise<void> {
    return (this.counting ??= this.store
      .countUnderWay()
      .then((count) => void (this.atMostUnderWay = count))
      .finally(() => (this.counting = undefined)));
  }
}
