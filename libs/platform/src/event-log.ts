import type { Redis } from 'ioredis';
import { redisKey } from './redis.js';
import type { StoreSettings } from './settings.js';

/** A run's events expire this long after its latest one. */
export const EVENT_LIFETIME_SECONDS = 600;

export interface LoggedEvent {
  name: string;
  data?: unknown;
  /** Identifies the event, so that readers skip a copy that a retry wrote. */
  once?: string;
  /** The step that wrote it. Readers drop the text of a step that has been replaced. */
  fencingToken?: number;
}

const APPEND = `
for i = 4, #ARGV do redis.call('XADD', KEYS[1], '*', 'event', ARGV[i]) end
redis.call('EXPIRE', KEYS[1], ARGV[1])
redis.call('PUBLISH', ARGV[2], ARGV[3])`;

type WithAppend = Redis & { appendRunEvents(key: string, ...args: (string | number)[]): Promise<unknown> };

/** One Redis stream for each run. A channel of the same name says when it has grown. */
export class EventLog {
  /** One channel for all runs, which carries the id of each run that ends or starts waiting for approval. */
  readonly endsChannel: string;

  constructor(
    private readonly redis: Redis,
    private readonly settings: StoreSettings,
  ) {
    this.endsChannel = redisKey(settings, 'ends');
    redis.defineCommand('appendRunEvents', { numberOfKeys: 1, lua: APPEND });
  }

  keyOf(runId: string): string {
    return redisKey(this.settings, 'events', runId);
  }

  /** Never rejects: events only mirror the stored run, which readers fall back on. */
  async append(runId: string, events: LoggedEvent[]): Promise<void> {
    const last = events.at(-1);
    if (!last) return;
    const entries = events.map((event) => JSON.stringify(event));
    const channel = last.name === 'run' ? this.endsChannel : this.keyOf(runId);
    await (this.redis as WithAppend)
      .appendRunEvents(this.keyOf(runId), EVENT_LIFETIME_SECONDS, channel, runId, ...entries)
      .catch(() => undefined);
  }

  async read(runId: string, afterId: string, count: number): Promise<(LoggedEvent & { id: string })[]> {
    const entries = await this.redis.xrange(this.keyOf(runId), `(${afterId}`, '+', 'COUNT', count);
    return entries.map(([id, [, json]]) => ({ id, ...(JSON.parse(json!) as LoggedEvent) }));
  }

  async remove(runIds: string[]): Promise<void> {
    if (runIds.length) await this.redis.unlink(runIds.map((id) => this.keyOf(id)));
  }
}
