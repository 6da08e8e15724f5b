import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Inject, Injectable, Module, Scope, UseGuards } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR, APP_PIPE, NestFactory, REQUEST } from '@nestjs/core';
import { getConnectionToken } from '@nestjs/mongoose';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import mongoose from 'mongoose';
import { removeDir, temporaryDir, uniqueNamespace, waitFor } from '../../../../test/support/index.js';
import { type Call, Every, TallylineModule, tool, Tool } from '../index.js';

const redis = new Redis(process.env.REDIS_URL!, { maxRetriesPerRequest: null });
const logged: string[] = [];
const events: string[] = [];
const logger = { log: (line: string) => logged.push(line), warn() {}, error() {} };
const read = (name: string) => Tool({ name, description: name, effect: 'read', input: { type: 'object' } });
const refuse = () => Promise.reject(new Error('This is only for HTTP.'));

afterAll(() => redis.disconnect());

@Injectable()
class Orders {
  @read('slow')
  async slow() {
    events.push('call began');
    await sleep(300);
    events.push('call ended');
  }

  onApplicationBootstrap() {
    events.push(logged.some((line) => line.includes('executor ready')) ? 'too late' : 'ready');
  }

  onModuleDestroy() {
    events.push('closed');
  }
}

@Injectable({ scope: Scope.REQUEST })
class Session {
  constructor(@Inject(REQUEST) readonly request: { user: string }) {}
}

@Controller()
@UseGuards({ canActivate: () => false })
class Profile {
  constructor(private readonly session: Session) {}

  @Get()
  @read('whoami')
  async whoAmI() {
    await sleep(20);
    return this.session.request.user;
  }
}

@Module({
  providers: [Orders, Session, { provide: 'alias', useExisting: Orders }],
  controllers: [Profile],
  exports: [Orders],
})
class ShopModule {}

async function startApp(imports: any[], providers: any[] = []) {
  const app = await NestFactory.create({ module: class App {}, imports, providers }, { logger, abortOnError: false });
  return app.init().catch(async (error) => {
    await app.close();
    throw error;
  });
}

it("serves an app's own methods from its start to its shutdown, and leaves the app alone", async () => {
  const NAMESPACE = uniqueNamespace();
  const signals = () => ['SIGTERM', 'SIGINT'].map((signal) => process.listenerCount(signal));
  const before = signals();
  const tallyline = TallylineModule.forRootAsync({
    imports: [ShopModule],
    inject: [Orders],
    useFactory: (orders: Orders) => ({
      name: 'shop',
      settings: { NAMESPACE },
      request: (call: Call) => ({ user: call.userId }),
      tools: [tool({ name: 'plain', description: 'Plain.', effect: 'read', run: () => orders.constructor.name })],
    }),
  });
  const app = await startApp(
    [ShopModule, tallyline],
    [
      { provide: APP_GUARD, useValue: { canActivate: refuse } },
      { provide: APP_PIPE, useValue: { transform: refuse } },
      { provide: APP_INTERCEPTOR, useValue: { intercept: refuse } },
    ],
  );
  const queue = new Queue('tools-shop', { connection: redis, prefix: `${NAMESPACE}:queue` });
  const call = async (name: string, userId = 'mei') => {
    const context = { userId, runId: 'run', locale: 'en', timeZone: 'UTC', now: new Date().toISOString() };
    const job = { kind: 'call', key: randomUUID(), tool: name, args: {}, context, deadline: Date.now() + 60_000 };
    const { id } = await queue.add(name, job);
    return (await waitFor('a result', async () => (await queue.getJob(id!))?.returnvalue)).message;
  };

  expect(await Promise.all([call('whoami', 'ann'), call('whoami', 'bob'), call('plain')])).toEqual([
    'ann',
    'bob',
    'Orders',
  ]);
  expect(logged).toContainEqual(expect.stringContaining('executor ready'));
  expect([signals(), mongoose.get('transactionAsyncLocalStorage')]).toEqual([before, undefined]);
  expect(() => app.get(getConnectionToken())).toThrow();

  const slow = call('slow');
  await waitFor('the call to begin', () => events.includes('call began'));
  await app.close();
  expect([await slow, events]).toEqual(['slow is done.', ['ready', 'call began', 'call ended', 'closed']]);
});

@Injectable({ scope: Scope.REQUEST })
class Reminders {
  @Every(1000) remind() {}
}

it("reads a store's URL from the file that a container is given", async () => {
  const dir = temporaryDir();
  writeFileSync(join(dir, 'url'), `${process.env.REDIS_URL}\n`);
  const env = jest.replaceProperty(process, 'env', { ...process.env, REDIS_URL: '', REDIS_URL_FILE: join(dir, 'url') });
  logged.length = 0;
  try {
    const app = await startApp([TallylineModule.forRoot(options())], [Orders]);
    await app.close();
    expect(logged.join()).toContain('executor ready');
  } finally {
    env.restore();
    removeDir(dir);
  }
});

const options = () => ({ name: 'shop', settings: { NAMESPACE: uniqueNamespace() } });

it.each<[string, () => any[], any[], RegExp]>([
  [
    'a request-scoped tool with no "request"',
    () => [ShopModule, TallylineModule.forRoot(options())],
    [],
    /Profile.whoAmI.*"request:/,
  ],
  [
    'request-scoped timed work',
    () => [TallylineModule.forRoot(options())],
    [Reminders],
    /Reminders.remind.*default scope/,
  ],
  [
    'a class from a factory',
    () => [TallylineModule.forRootAsync({ useFactory: (): any => ({ ...options(), tools: [Orders] }) })],
    [],
    /"tools" comes too late/,
  ],
  [
    'a bad setting',
    () => [TallylineModule.forRoot({ name: 'shop', settings: { REDIS_URL: undefined } })],
    [],
    /REDIS_URL: is required/,
  ],
])('refuses to start with %s', async (_what, imports, providers, message) => {
  await expect(startApp(imports(), providers)).rejects.toThrow(message);
});
