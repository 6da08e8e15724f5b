import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { GATEWAY_DATABASE, SHARED_DATABASE } from '#contracts';
import { type Logger, StartupError, storeSettings, wholeNumber, within } from '#platform';
import type { Toolset } from '../toolset.js';
import { BullMqTransport } from '../transport/bullmq-transport.js';

// Injection tokens for what has no class of its own.
export const TOOLSET = Symbol('toolset');
export const SETTINGS = Symbol('settings');
export const LOG = Symbol('log');
export const IDENTITY = Symbol('identity');
export const SHARED = Symbol('shared database');
export const REDIS = Symbol('Redis');
export const WORKER_REDIS = Symbol('Redis for workers');
/** Named, so that it is never taken for an app's own Mongoose connection. */
export const CONNECTION_NAME = 'tallyline';

export const executorSettings = storeSettings.extend({
  EXECUTOR_CONCURRENCY: wholeNumber(1, 10_000).default(64).describe('Calls at once in one executor.'),
  EXECUTOR_CALLS_PER_USER: wholeNumber(1, 10_000)
    .default(4)
    .describe("One user's calls at once, over all of a toolset's executors. The rest wait their turn."),
  EXECUTOR_HEALTH_PORT: wholeNumber(1, 65_535)
    .optional()
    .describe('Serves `/health/live` and `/health/ready` there, on `HOST`.'),
  HOST: z.string().default('127.0.0.1'),
});

export type ExecutorSettings = z.output<typeof executorSettings>;

/** The parts of the name that an executor gives its database connections. */
export interface Identity {
  /** The same for all executors of one toolset. */
  family: string;
  id: string;
}

/** What an executor is given by whatever runs it: a process of its own, a test, or a team's Nest app. */
export class Host {
  readonly identity: Identity;
  readonly transport = new BullMqTransport();
  private readonly closers: (() => unknown)[] = [];
  private isClosed = false;

  constructor(
    readonly kind: 'process' | 'test' | 'app',
    readonly toolset: Toolset,
    readonly settings: ExecutorSettings,
    readonly log: Logger,
  ) {
    const { name } = toolset;
    if (!/^[a-z][a-z0-9-]{0,29}$/.test(name ?? '') || [GATEWAY_DATABASE, SHARED_DATABASE].includes(name)) {
      throw new StartupError(
        `"${name}" cannot name a toolset: use up to 30 of a-z, 0-9 and -, other than "gateway" and "shared".`,
      );
    }
    if (!Array.isArray(toolset.tools ?? [])) throw new StartupError(`The toolset ${name}: "tools" must be a list.`);
    this.identity = { family: `tallyline/${settings.NAMESPACE}/${name}/`, id: randomUUID() };
  }

  /** Nest runs no shutdown hook when a provider fails to start, so open connections are tracked here. */
  closeLater<T>(resource: T, close: (resource: T) => unknown): T {
    this.closers.push(() => close(resource));
    if (this.isClosed) this.close().catch(() => undefined);
    return resource;
  }

  /** Closes the latest first. Each gets a limited time, since a store that is down may never answer. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const close of this.closers.splice(0).reverse()) await this.withinDrain(close());
  }

  withinDrain(work: unknown): Promise<boolean> {
    return within((this.settings.DRAIN_SECONDS + 1) * 1000, Promise.resolve(work));
  }
}
