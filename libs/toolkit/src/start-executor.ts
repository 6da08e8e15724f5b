import { createServer, type Server } from 'node:http';
import { once } from 'node:events';
import { type DynamicModule, type INestMicroservice, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { getConnectionToken, MongooseModule } from '@nestjs/mongoose';
import type { Processor } from 'bullmq';
import mongoose, { type Connection } from 'mongoose';
import { z } from 'zod';
import { GATEWAY_DATABASE, NAMES_CHANNEL, SHARED_DATABASE, toolsetQueue } from '#contracts';
import * as platform from '#platform';
import { collectTools, type Handler } from './declare/collect-tools.js';
import { withGuides } from './declare/guide.js';
import type { CallRunner } from './execute/call-runner.js';
import { createRunner } from './execute/create-runner.js';
import { RunningCalls, WATCH_MS } from './execute/running-calls.js';
import { openPostgres } from './postgres/open-postgres.js';
import { type TransactionalStore, mongoStore } from './receipts/transactional-store.js';
import { findTimedWork, type TimedWork } from './timed/every.js';
import { Ticker } from './timed/ticker.js';
import type { Toolset } from './toolset.js';
import { announce, ANNOUNCE_MS } from './transport/announce.js';
import { BullMqTransport, PassErrors } from './transport/bullmq-transport.js';
import { JobProcessor } from './transport/job-processor.js';
import { BEAT_MS, newIdentity, Presence } from './transport/presence.js';
import { serveStandIn } from './transport/serve-stand-in.js';
import { UserSlots } from './transport/user-slots.js';

const executorSettings = platform.storeSettings.extend({
  EXECUTOR_CONCURRENCY: platform.wholeNumber(1, 10_000).default(64),
  EXECUTOR_CALLS_PER_USER: platform.wholeNumber(1, 10_000).default(4),
  EXECUTOR_HEALTH_PORT: platform.wholeNumber(1, 65_535).optional(),
  HOST: z.string().default('127.0.0.1'),
});

export interface Executor extends platform.Running {
  app: INestMicroservice;
  connection: Connection;
  runner: CallRunner;
  ticker: Ticker;
  files: platform.FileStore;
}

/**
 * An executor's whole `main`: it serves the toolset until SIGTERM or SIGINT, and then drains. A toolset with settings
 * of its own is given as a function, which is called once `.env` has been read.
 */
export const runExecutor = (toolset: Toolset | (() => Toolset)): Promise<void> =>
  platform.runProcess(() => startExecutor(typeof toolset === 'function' ? toolset() : toolset, process.env));

export async function startExecutor(
  toolset: Toolset,
  env: platform.Environment,
  { underTest = false } = {},
): Promise<Executor> {
  const { name, version = '0', guidance = '', guide = {} } = toolset;
  if (!/^[a-z][a-z0-9-]{0,29}$/.test(name) || [GATEWAY_DATABASE, SHARED_DATABASE].includes(name)) {
    throw new platform.StartupError(
      `"${name}" cannot name a toolset: use up to 30 of a-z, 0-9 and -, other than "gateway" and "shared".`,
    );
  }
  const settings = platform.readSettings(executorSettings, env);
  const log = platform.createLogger(`executor:${name}`, settings.LOG_LEVEL);
  const self = newIdentity(settings, name);
  mongoose.set('transactionAsyncLocalStorage', true);

  const opened: (() => unknown)[] = [await platform.startTracing(`tallyline-${name}`, settings)];
  const close = async (): Promise<void> => {
    for (const end of opened.splice(0).reverse())
      await platform.within((settings.DRAIN_SECONDS + 1) * 1000, Promise.resolve(end()));
  };
  const every = (ms: number, pass: () => Promise<unknown>): void => {
    opened.push(platform.repeat(ms, pass, (err) => log.warn({ err }, 'background work failed')).stop);
  };

  try {
    const connection = await platform.connectMongo(settings, { database: name, appName: self.family + self.id }, log);
    opened.push(() => connection.close());
    const [redis, workerRedis] = [
      await platform.connectRedis(settings, log),
      await platform.connectRedis(settings, log, { patient: true }),
    ];
    opened.push(() => [redis, workerRedis].forEach((client) => client.disconnect()));
    await platform.checkFormats(
      connection,
      { ...toolset.formats, receipts: { version: 1 } },
      { log, mayBegin: settings.MIGRATE },
    );
    const shared = await platform.openSharedDatabase(connection, settings);
    const store = toolset.postgres
      ? await openPostgres(toolset.postgres, self, log, underTest ? settings.NAMESPACE : undefined)
      : await mongoStore(connection, self);
    opened.push(() => store.close?.());
    const events = new platform.EventLog(redis, settings);
    const secrets = new platform.CallSecrets(redis, settings);
    const announceNames = (id: string): Promise<unknown> =>
      redis.publish(platform.redisKey(settings, NAMES_CHANNEL), id);
    const running = new RunningCalls(new platform.RunFlags(redis, settings));
    every(WATCH_MS, () => running.watch());

    let chores!: TimedWork[];
    let runner!: CallRunner;
    let presence!: Presence;
    const prepare = async (handlers: Handler[]): Promise<Processor> => {
      const surroundings = { connection, shared, store, events, secrets, running, announceNames, log };
      ({ runner, chores } = await createRunner(toolset, collectTools(handlers), surroundings));
      const entries = [...runner.toolset.tools.values()].map(({ entry }) => entry);
      const tools = withGuides(entries, guide);
      const examples = guide.examples ?? [];
      const own = {
        name,
        version,
        guidance,
        examples,
        vocabulary: guide.vocabulary ?? null,
        hasNames: Boolean(runner.toolset.names),
        hasStandIn: Boolean(toolset.standIn),
        tools,
      };
      presence = new Presence(
        { ...self, settings, revisions: tools.map((tool) => tool.revision) },
        redis,
        store.receipts,
        log,
      );
      await presence.beat();
      const { retired } = await announce(shared.toolsets, own, { starting: true });
      if (retired) log.warn('this toolset is retired, so no gateway offers it until an operator restores it');
      every(BEAT_MS, () => presence.beat());
      every(BEAT_MS, () => presence.endOrphanedTransactions());
      every(ANNOUNCE_MS, () => announce(shared.toolsets, own, { starting: false }));
      const processor = new JobProcessor(runner, presence, shared.payloads, log);
      const queue = { name: toolsetQueue(name), prefix: platform.queuePrefix(settings) };
      const slots = new UserSlots(redis, queue, settings.EXECUTOR_CALLS_PER_USER);
      return (job) => slots.during(job, () => processor.process(job));
    };

    const worker = {
      ...platform.quickRedelivery,
      connection: workerRedis,
      prefix: platform.queuePrefix(settings),
      concurrency: settings.EXECUTOR_CONCURRENCY,
    };
    const strategy = new BullMqTransport({
      queue: toolsetQueue(name),
      worker,
      drainMs: settings.DRAIN_SECONDS * 1000,
      log,
      prepare,
    });
    const app = await NestFactory.createMicroservice(rootModule(toolset, connection, store), {
      strategy,
      logger: platform.nestLogger(log),
      abortOnError: false,
    });
    opened.push(() => app.close());
    await app.useGlobalFilters(new PassErrors()).listen();

    if (toolset.standIn) {
      const standIn = serveStandIn({ name, standIn: toolset.standIn }, worker, redis, log);
      opened.push(() => standIn.close());
    }

    const ticker = new Ticker([...findTimedWork(app), ...chores], connection, presence);
    if (!underTest) ticker.start(log);
    opened.push(() => ticker.stop());

    if (settings.EXECUTOR_HEALTH_PORT) {
      const isReady = async (): Promise<boolean> =>
        (await platform.storesTakeWork(settings, { mongo: connection, redis, others: [workerRedis] })) &&
        ((await store.isReady?.()) ?? true);
      const server = await serveHealth(settings.HOST, settings.EXECUTOR_HEALTH_PORT, isReady);
      opened.push(() => void server.close());
    }
    log.info({ tools: [...runner.toolset.tools.keys()] }, 'executor ready');
    return { app, connection, runner, ticker, files: shared.files, close };
  } catch (error) {
    await close();
    throw error;
  }
}

@Module({})
class ToolsetModule {}

function rootModule(
  { tools, models = [], providers = [], imports = [] }: Toolset,
  connection: Connection,
  store: TransactionalStore,
): DynamicModule {
  const own = [{ provide: getConnectionToken(), useValue: connection }, ...(store.providers ?? [])];
  return {
    module: ToolsetModule,
    global: true,
    imports: [MongooseModule.forFeature(models), ...imports],
    controllers: tools,
    providers: [...own, ...providers],
    exports: [...own, MongooseModule, ...providers],
  };
}

async function serveHealth(host: string, port: number, isReady: () => Promise<boolean>): Promise<Server> {
  const server = createServer((request, response) => {
    const isWell = request.url === '/health/live' ? Promise.resolve(true) : isReady();
    void isWell.then((yes) => response.writeHead(yes ? 200 : 503).end());
  });
  await once(server.listen(port, host), 'listening');
  return server;
}
