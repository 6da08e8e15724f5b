import { DelayedError, type Job, type WorkerOptions } from 'bullmq';
import { redisKey } from './redis.js';
import type { StoreSettings } from './settings.js';

export const queuePrefix = (settings: StoreSettings): string => redisKey(settings, 'queue');

/**
 * A killed worker's job goes to another within about six seconds. BullMQ's own limit on stalls is lifted, because it
 * cannot tell the job that killed a worker from those that were running beside it.
 */
export const quickRedelivery = {
  lockDuration: 5000,
  lockRenewTime: 1500,
  stalledInterval: 1000,
  maxStalledCount: Number.MAX_SAFE_INTEGER,
  runRetryDelay: 500,
} satisfies Partial<WorkerOptions>;

/** Gives a job back to its queue without using up a try. */
export async function handBack(job: Job, delayMs: number): Promise<never> {
  await job.moveToDelayed(Date.now() + delayMs, job.token);
  throw new DelayedError();
}
