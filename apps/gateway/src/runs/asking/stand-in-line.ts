import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { STAND_IN_QUEUE, type StandInJob, type StandInResponse } from '#contracts';
import { type Logger, queuePrefix, redisKey } from '#platform';
import { SETTINGS, type Settings } from '../../settings.js';
import { LOG, REDIS, SUBSCRIBER } from '../../stores/connections.js';

/** Redis may lose a job or its answer. While the job is still there, sending it again does nothing. */
const RESEND_MS = 1000;
/** The model client tries three times, so an executor has a minute to start. */
const WAIT_MS = 20_000;

const NOBODY: StandInResponse = {
  status: 503,
  contentType: 'text/plain',
  body: "No provider is set, and no executor answered in its place. Start the ledger's executor, or set OPENAI_BASE_URL.",
};

/** Carries a request for the model to the executor that stands in for one. */
@Injectable()
export class StandInLine {
  private readonly waiting = new Map<string, (response: StandInResponse) => void>();
  private queue?: Queue<StandInJob>;

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SUBSCRIBER) private readonly subscriber: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    subscriber.on('message', (channel: string, text: string) => this.waiting.get(channel)?.(JSON.parse(text)));
  }

  readonly fetch: typeof fetch = async (_url, init) => {
    const { status, contentType, body } = await this.send(init?.body as string, init?.signal ?? undefined);
    return new Response(body, { status, headers: { 'content-type': contentType } });
  };

  private async send(body: string, signal?: AbortSignal): Promise<StandInResponse> {
    const { subscriber } = this;
    const jobId = randomUUID();
    const replyTo = redisKey(this.settings, STAND_IN_QUEUE, jobId);
    const answered = new Promise<StandInResponse>((resolve) => this.waiting.set(replyTo, resolve));
    const subscribed = subscriber.subscribe(replyTo);
    const post = (): Promise<unknown> =>
      subscribed
        .then(() => this.jobs.add('complete', { body, replyTo }, { jobId, removeOnComplete: true, removeOnFail: true }))
        .catch((err: unknown) => this.log.debug({ err }, 'queue error'));
    let response: StandInResponse | undefined;
    try {
      for (let waited = 0; !response && waited < WAIT_MS; waited += RESEND_MS) {
        void post();
        response = await Promise.race([answered, sleep(RESEND_MS, undefined, { signal, ref: false })]);
      }
      return response ?? NOBODY;
    } finally {
      this.waiting.delete(replyTo);
      subscriber.unsubscribe(replyTo).catch(() => undefined);
      if (!response) this.jobs.remove(jobId).catch(() => undefined);
    }
  }

  private get jobs(): Queue<StandInJob> {
    return (this.queue ??= new Queue<StandInJob>(STAND_IN_QUEUE, {
      connection: this.redis,
      prefix: queuePrefix(this.settings),
      skipVersionCheck: true,
      skipWaitingForReady: true,
      streams: { events: { maxLen: 100 } },
    }).on('error', (err) => this.log.debug({ err }, 'queue error')));
  }
}
