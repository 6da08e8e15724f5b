import { once } from 'node:events';
import { createServer } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import mongoose, { type Connection } from 'mongoose';
import { type ToolsetJob, toolsetQueue } from '#contracts';
import { queuePrefix, quickRedelivery, repeat, StartupError, storesTakeWork } from '#platform';
import { RunningCalls, WATCH_MS } from '../execute/running-calls.js';
import { TransactionalStore } from '../store/transactional-store.js';
import { Ticker } from '../timed/ticker.js';
import { ANNOUNCE_MS, Announcer } from '../transport/announcer.js';
import { JobProcessor } from '../transport/job-processor.js';
import { HEARTBEAT_MS, Presence } from '../transport/presence.js';
import { serveStandIn } from '../transport/serve-stand-in.js';
import { Host, REDIS, WORKER_REDIS } from './host.js';
import { CONNECTION } from './stores.module.js';
import { ToolRegistry } from './tool-registry.js';

/** Starts and stops everything that an executor does, in order. */
@Injectable()
export class Executor {
  /** The parts that accept new work. They are stopped first at shutdown. */
  private readonly intake: (() => unknown)[] = [];
  private draining?: Promise<unknown>;

  constructor(
    private readonly host: Host,
    private readonly registry: ToolRegistry,
    private readonly discovery: DiscoveryService,
    private readonly announcer: Announcer,
    private readonly presence: Presence,
    private readonly running: RunningCalls,
    private readonly processor: JobProcessor,
    private readonly ticker: Ticker,
    private readonly store: TransactionalStore,
    @Inject(CONNECTION) private readonly connection: Connection,
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(WORKER_REDIS) private readonly workerRedis: Redis,
  ) {}

  /** No job is taken until the transport listens, which comes after this. */
  async start(): Promise<void> {
    const { toolset, settings, log, transport, kind } = this.host;
    this.registry.discover();
    this.store.prepareProviders?.(this.discovery.getProviders().map(({ instance }) => instance as unknown));
    await this.prepareModels();
    await this.join();

    const worker = {
      ...quickRedelivery,
      connection: this.workerRedis,
      prefix: queuePrefix(settings),
      concurrency: settings.EXECUTOR_CONCURRENCY,
    };
    transport.configure({ worker, drainMs: settings.DRAIN_SECONDS * 1000 });
    transport.on('error', (err) => log.debug({ err }, 'worker error'));
    transport.on('listening', () => log.info({ tools: [...this.registry.declared.tools.keys()] }, 'executor ready'));
    transport.addHandler(toolsetQueue(toolset.name), (job: Job<ToolsetJob>) => this.processor.process(job));
    this.intake.push(() => transport.close());

    if (toolset.standIn) {
      const standIn = serveStandIn({ name: toolset.name, standIn: toolset.standIn }, worker, this.redis, log);
      this.intake.push(() => standIn.close());
    }
    if (kind !== 'test') this.ticker.start();
    this.intake.push(() => this.ticker.stop());
    if (settings.EXECUTOR_HEALTH_PORT) await this.serveHealth(settings.EXECUTOR_HEALTH_PORT);
  }

  /** Stops taking work, and waits up to `DRAIN_SECONDS` for what is under way. */
  async drain(): Promise<void> {
    await (this.draining ??= this.host.withinDrain(Promise.all(this.intake.map((stop) => stop()))));
  }

  private async prepareModels(): Promise<void> {
    const models = Object.values(this.connection.models);
    if (this.host.toolset.postgres && models.length > 0) {
      throw new StartupError('A toolset has "postgres" or "models", not both: one transaction cannot cover the two.');
    }
    // This makes models join a write's transaction. It is global, so an app's mongoose is left alone where possible.
    if (this.host.kind !== 'app' || models.length > 0) mongoose.set('transactionAsyncLocalStorage', true);
    // Indexes cannot be built inside a transaction, and unique ones must hold from the first write.
    await Promise.all(models.map((model) => model.init()));
  }

  /** Announces this executor to gateways and other executors, and keeps doing so during shutdown. */
  private async join(): Promise<void> {
    const { log } = this.host;
    await this.presence.heartbeat();
    const { retired } = await this.announcer.announce({ starting: true });
    if (retired) log.warn('this toolset is retired, so no gateway offers it until an operator restores it');

    const every = (ms: number, pass: () => Promise<unknown>): void => {
      const timer = repeat(ms, pass, (err) => log.warn({ err }, 'background work failed'));
      this.host.closeLater(timer, ({ stop }) => stop());
    };
    every(WATCH_MS, () => this.running.watch());
    every(HEARTBEAT_MS, () => this.presence.heartbeat());
    every(HEARTBEAT_MS, () => this.presence.endOrphanedTransactions());
    every(ANNOUNCE_MS, () => this.announcer.announce({ starting: false }));
  }

  private async serveHealth(port: number): Promise<void> {
    const { settings } = this.host;
    const isReady = async (): Promise<boolean> =>
      (await storesTakeWork(settings, { mongo: this.connection, redis: this.redis, others: [this.workerRedis] })) &&
      ((await this.store.isReady?.()) ?? true);
    const server = createServer((request, response) => {
      const isWell = request.url === '/health/live' ? Promise.resolve(true) : isReady();
      void isWell.then((yes) => response.writeHead(yes ? 200 : 503).end());
    });
    await once(server.listen(port, settings.HOST), 'listening');
    this.intake.push(() => void server.close());
  }
}
