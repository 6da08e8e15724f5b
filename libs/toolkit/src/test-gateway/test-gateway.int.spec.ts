import { Injectable, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Redis } from 'ioredis';
import mongoose from 'mongoose';
import { z } from 'zod';
import {
  type Call,
  fromOpenAI,
  TallylineModule,
  type TestGateway,
  testGateway,
  tool,
  Tool,
  toolCall,
} from '../index.js';
import { Host } from '../module/host.js';

const settings = { MONGO_URL: process.env.MONGO_URL!, REDIS_URL: process.env.REDIS_URL! };
const refunds: number[] = [];

const refund = tool({
  name: 'refund',
  description: 'Refunds an order.',
  input: z.object({ cents: z.int() }),
  effect: 'external',
  approver: ({ cents }) => (cents > 5000 ? 'manager' : null),
  run: ({ cents }) => ({ message: `Refund ${refunds.push(cents)}` }),
});

@Injectable()
class Profile {
  @Tool({ name: 'whoami', description: 'Names the user.', effect: 'read', input: { type: 'object' } })
  whoAmI(_args: object, { tenant, context }: Call) {
    return { message: 'You', tenant, context };
  }
}

// The app's own settings name another namespace, which the test must not join.
const own = { name: 'shop', tools: [refund], settings: { NAMESPACE: 'production' } };

@Module({ imports: [TallylineModule.forRoot(own)], providers: [Profile] })
class AppModule {}

describe('with a Nest app', () => {
  let gateway: TestGateway;
  beforeAll(async () => {
    gateway = await testGateway(() => NestFactory.create(AppModule, { logger: false }), { settings });
  });
  afterAll(() => gateway.close());

  it('has an approver of the same tenant answer', async () => {
    const chat = await gateway.conversation({ tenant: 'acme' });
    const asked = await chat.send('Refund it', [toolCall('refund', { cents: 9000 }), 'Refunded.']);
    expect([asked.pendingApprovals[0]!.approver, refunds]).toEqual(['manager', []]);
    expect(await chat.approve()).toMatchObject({ status: 'completed', reply: 'Refunded.', modelRequests: [{}, {}] });
    expect(refunds).toEqual([9000]);
    await expect(chat.approve()).rejects.toThrow('No such call awaits approval');
  });

  it('runs as an agent, with a context', async () => {
    await gateway.admin('PUT', '/v1/agents/desk', { instructions: 'Be brief.', tools: ['whoami'] });
    const chat = await gateway.conversation({ tenant: 'acme', agent: 'desk', context: { order: 7 } });
    const run = await chat.send('Who am I?', [toolCall('whoami'), 'You.']);
    expect(run.toolCalls[0]!.result).toMatchObject({ tenant: 'acme', context: { order: 7 } });
    expect(run.modelRequests[0]!.tools).toMatchObject([{ function: { name: 'whoami' } }]);
  });

  it('keeps apart conversations that send the same words at once', async () => {
    const reply = async (text: string) => (await (await gateway.conversation()).send('Hello', [text])).reply;
    expect(await Promise.all(['One', 'Two'].map(reply))).toEqual(['One', 'Two']);
  });

  it('fails the test when a script runs out or throws', async () => {
    const chat = await gateway.conversation();
    await expect(chat.send('Who am I?', [toolCall('whoami')])).rejects.toThrow('has no step 2');
    await expect(chat.send('And now?', [() => Promise.reject(new Error('My own'))])).rejects.toThrow('My own');
  });
});

it('serves OpenAI tools, and leaves nothing on servers that it was given', async () => {
  const tools = [{ type: 'function' as const, function: { name: 'ping', description: 'Pings.' } }];
  const gateway = await testGateway(fromOpenAI({ name: 'net', tools, execute: () => ({ ms: 3 }) }), { settings });
  const { NAMESPACE } = gateway.app.get(Host).settings;
  const [redis, mongo] = [new Redis(settings.REDIS_URL), new mongoose.mongo.MongoClient(settings.MONGO_URL)];
  const stored = async () => {
    const { databases } = await mongo.db().admin().listDatabases({ nameOnly: true });
    return [databases.some(({ name }) => name.includes(NAMESPACE)), (await redis.keys(`*${NAMESPACE}*`)).length > 0];
  };
  try {
    const run = await (await gateway.conversation()).send('Ping', [toolCall('ping'), 'Fast.']);
    expect(run.toolCalls[0]!.result).toMatchObject({ success: true, ms: 3 });
    expect(await stored()).toEqual([true, true]);
    await gateway.close();
    expect(await stored()).toEqual([false, false]);
  } finally {
    await Promise.all([gateway.close(), redis.quit(), mongo.close()]);
  }
});

it('says what is wrong with its input', async () => {
  await expect(testGateway({} as any)).rejects.toThrow('takes a toolset, or a function');
  const half = { settings: { MONGO_URL: settings.MONGO_URL } };
  await expect(testGateway({ name: 'none' }, half)).rejects.toThrow('both MONGO_URL and REDIS_URL');
});
