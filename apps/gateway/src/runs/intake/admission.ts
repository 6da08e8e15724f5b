import { Inject, Injectable } from '@nestjs/common';
import { Problem } from '../../http/problem.js';
import { RateLimit } from '../../limits/rate-limit.js';
import { tooManyAtOnce } from '../../limits/shares.js';
import { secondsUntilTomorrow, TokenUsage } from '../../limits/token-usage.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { isStoreOutage } from '../../stores/connections.js';
import type { Run } from '../logic/run.js';
import { RunStore } from '../store/run-store.js';

const RECOUNT_MS = 1000;
/** However low `MAX_OPEN_RUNS` is set, one user leaves some of it to the others. */
const MAX_SHARE = 0.75;

/** Refuses new work, before anything is stored, where a limit has been reached. */
@Injectable()
export class Admission {
  /** The last count from MongoDB, plus the runs that this gateway has admitted since. */
  private underWay = { all: 0, byUser: new Map<string, number>() };
  /** Admitted but not stored yet, so a count in MongoDB would miss them. */
  private readonly entering = new Set<Run>();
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

  /** Calls `store` if the run is within every limit. */
  async admit<T>(run: Run, store: () => Promise<T>): Promise<T> {
    const { userId, rounds, requests } = run;
    const kind = rounds[0]?.calls[0]?.tool?.effect === 'read' ? 'reads' : 'runs';
    try {
      await this.rate.take(userId, kind);
      return await this.enter(run, store);
    } catch (error) {
      // A repeat under the same key starts no run, so it does not count against the rate limit.
      const isRepeat = requests[0] && !isStoreOutage(error) && (await this.store.findByRequest(requests[0].key));
      if (isRepeat) await this.rate.giveBack(userId, kind);
      throw error;
    }
  }

  private async enter<T>(run: Run, store: () => Promise<T>): Promise<T> {
    const { userId, model } = run;
    const spent = model && (await this.usage.refusal(run));
    if (spent) throw new Problem(429, 'quota_exceeded', spent, { retryAfterSeconds: secondsUntilTomorrow() });

    if (this.lackOfRoom(userId)) await this.recount();
    const refusal = this.lackOfRoom(userId);
    if (refusal) throw refusal;
    this.count(userId, 1);
    this.entering.add(run);
    return store().finally(() => this.entering.delete(run));
  }

  private lackOfRoom(userId: string): Problem | null {
    const { MAX_OPEN_RUNS, OPEN_RUNS_PER_USER } = this.settings;
    if (this.underWay.all >= MAX_OPEN_RUNS)
      return new Problem(503, 'overloaded', 'Too many runs are waiting. Try again shortly.', { retryAfterSeconds: 5 });
    const share = Math.min(OPEN_RUNS_PER_USER, Math.ceil(MAX_OPEN_RUNS * MAX_SHARE));
    return (this.underWay.byUser.get(userId) ?? 0) >= share ? tooManyAtOnce(share, 'runs under way') : null;
  }

  private count(userId: string, runs: number): void {
    this.underWay.all += runs;
    this.underWay.byUser.set(userId, (this.underWay.byUser.get(userId) ?? 0) + runs);
  }

  private recount(): Promise<void> {
    const count = async (): Promise<void> => {
      const enteringBefore = [...this.entering];
      const stored = await this.store.countUnderWay();
      this.underWay = { all: 0, byUser: new Map() };
      for (const [userId, runs] of stored) this.count(userId, runs);
      for (const { userId } of new Set([...enteringBefore, ...this.entering])) this.count(userId, 1);
    };
    return (this.counting ??= count().finally(() => (this.counting = undefined)));
  }
}
