import { Inject, Injectable } from '@nestjs/common';
import { DelayedError, type Job, Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type ToolsetJob, toolsetQueue } from '#contracts';
import { queuePrefix } from '#platform';
import { type ExecutorSettings, REDIS, SETTINGS, TOOLSET } from '../module/host.js';
import type { Toolset } from '../toolset.js';

/**
 * KEYS: the user's running jobs, and their waiting ones. ARGV: the limit, the job's id, its age and the queue's prefix.
 * Gives 0 where the job got a slot, and otherwise its place in the line. A job whose BullMQ lock has run out died with its
 * executor, so its slot is free.
 */
const TAKE = `
redis.call('SREM', KEYS[1], ARGV[2])
if redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[1]) then
  for _, id in ipairs(redis.call('SMEMBERS', KEYS[1])) do
    if redis.call('EXISTS', ARGV[4] .. id .. ':lock') == 0 then redis.call('SREM', KEYS[1], id) end
  end
end
if redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[1]) then return redis.call('ZCARD', KEYS[2]) + 1 end
redis.call('ZREM', KEYS[2], ARGV[2])
redis.call('SADD', KEYS[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], 86400)
return 0`;

const JOIN_LINE = `
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[2])
redis.call('EXPIRE', KEYS[2], 3600)`;

/** Frees the job's slot, if it has one. Gives the oldest waiting job, if there is now a slot for it. */
const FREE = `
redis.call('SREM', KEYS[1], ARGV[2])
if redis.call('SCARD', KEYS[1]) < tonumber(ARGV[1]) then return redis.call('ZPOPMIN', KEYS[2])[1] end`;

/** A waiting job is woken when a slot is freed. In case that fails it also polls, less often in a long line. */
const LOOK_AGAIN_MS = 1000;
const MORE_MS_FOR_EACH_WAITING = 20;

type Run = (script: string) => Promise<unknown>;

/** Lets each user run only so many of a toolset's calls at once, over all its executors. The rest wait their turn. */
@Injectable()
export class UserSlots {
  private readonly queue: Queue;
  private readonly limit: number;

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(TOOLSET) { name }: Toolset,
    @Inject(SETTINGS) settings: ExecutorSettings,
  ) {
    this.limit = settings.EXECUTOR_CALLS_PER_USER;
    const options = { connection: redis, prefix: queuePrefix(settings), skipMetasUpdate: true, skipVersionCheck: true };
    // The connection reports its own outages.
    this.queue = new Queue(toolsetQueue(name), options).on('error', () => undefined);
  }

  /** A job that must wait goes back to Redis, so it holds none of this executor's slots meanwhile. */
  async during<T>(job: Job<ToolsetJob>, work: () => Promise<T>): Promise<T> {
    // Stopping a call, or erasing a user, must not wait behind the very calls that it ends.
    if (job.data.kind !== 'call' && job.data.kind !== 'preview') return work();
    const { userId } = job.data.context;
    const keys = [this.queue.toKey(`running:${userId}`), this.queue.toKey(`in-line:${userId}`)];
    // The limit is only for fairness, so a call goes ahead if Redis does not answer.
    const run: Run = (script) =>
      this.redis.eval(script, 2, ...keys, this.limit, job.id!, job.timestamp, this.queue.toKey('')).catch(() => null);

    const place = Number(await run(TAKE));
    // `setImmediate` lets BullMQ send this job's result before the next job is woken.
    if (place === 0) return work().finally(() => setImmediate(() => void this.wakeNext(run)));
    await job.moveToDelayed(Date.now() + LOOK_AGAIN_MS + place * MORE_MS_FOR_EACH_WAITING, job.token);
    await run(JOIN_LINE);
    // A slot may have been freed before this job had joined the line.
    await this.wakeNext(run);
    throw new DelayedError();
  }

  private async wakeNext(run: Run): Promise<void> {
    for (;;) {
      const id = await run(FREE);
      if (!id || (await this.wake(id as string))) return;
    }
  }

  /** False for a job that no longer waits, such as one that was cancelled. */
  private async wake(id: string): Promise<boolean> {
    try {
      const job = await this.queue.getJob(id);
      await job?.promote();
      return Boolean(job);
    } catch {
      return false;
    }
  }
}
