import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type StandInJob, type StandInQuestion, standInQueue, type StandInResponse } from '#contracts';
import { type Logger, queuePrefix, redisKey } from '#platform';
import { SETTINGS, type Settings } from '../../settings.js';
import { LOG, REDIS, SUBSCRIBER } from '../../stores/connections.js';

/** Redis may lose a job or its answer. While the job is still there, sending it again does nothing. */
const RESEND_MS = 1000;

/** Carries a question to a toolset's stand-in, and its answer back. */
@Injectable()
export class StandInQueues {
  private readonly waiting = new Map<string, (response: StandInResponse) => void>();
  private readonly queues = new Map<string, Queue<StandInJob>>();

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SUBSCRIBER) private readonly subscriber: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    subscriber.on('message', (channel: string, text: string) => this.waiting.get(channel)?.(JSON.parse(text)));
  }

  /** Null if no executor answered in time. */
  async ask(
    toolset: string,
    question: StandInQuestion,
    waitMs: number,
    signal: AbortSignal,
  ): Promise<StandInResponse | null> {
    const queue = this.queueOf(toolset);
    const { subscriber } = this;
    const jobId = randomUUID();
    const replyTo = redisKey(this.settings, queue.name, jobId);
    const answered = new Promise<StandInResponse>((resolve) => this.waiting.set(replyTo, resolve));
    const subscribed = subscriber.subscribe(replyTo);
    const post = (): Promise<unknown> =>
      subscribed
        .then(() => queue.add('answer', { question, replyTo }, { jobId, removeOnComplete: true, removeOnFail: true }))
        .catch((err: unknown) => this.log.debug({ err }, 'queue error'));
    let response: StandInResponse | undefined;
    try {
      for (let waited = 0; !response && waited < waitMs; waited += RESEND_MS) {
        void post();
        response = await Promise.race([answered, sleep(RESEND_MS, undefined, { signal, ref: false })]);
      }
      return response ?? null;
    } finally {
      this.waiting.delete(replyTo);
      subscriber.unsubscribe(replyTo).catch(() => undefined);
      if (!response) queue.remove(jobId).catch(() => undefined);
    }
  }

  private queueOf(toolset: string): Queue<StandInJob> {
    const queue =
      this.queues.get(toolset) ??
      new Queue<StandInJob>(standInQueue(toolset), {
        connection: this.redis,
        prefix: queuePrefix(this.settings),
        skipVersionCheck: true,
        skipWaitingForReady: true,
        streams: { events: { maxLen: 100 } },
      }).on('error', (err) => this.log.debug({ err }, 'queue error'));
    this.queues.set(toolset, queue);
    return queue;
  }
}
