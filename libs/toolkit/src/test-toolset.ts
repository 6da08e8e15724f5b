import { randomBytes, randomUUID } from 'node:crypto';
import type { INestMicroservice } from '@nestjs/common';
import type { Connection } from 'mongoose';
import {
  type Args,
  type CallContext,
  type CallJob,
  type PreviewResult,
  SHARED_DATABASE,
  type ToolResult,
} from '#contracts';
import type { Environment, FileStore, SharedDatabase } from '#platform';
import { CallRunner } from './execute/call-runner.js';
import { SHARED } from './module/host.js';
import { startExecutor } from './module/run-executor.js';
import { CONNECTION } from './module/stores.module.js';
import { Ticker } from './timed/ticker.js';
import type { Toolset } from './toolset.js';

/**
 * Give two calls one `key` to see what a second delivery does. A `model` caller needs its preview's `seal`. So does a
 * tool with an approver, which also needs `approvedBy`. `effect` is what the gateway took the tool for.
 */
export type TestCallOptions = Partial<CallContext> & Partial<Pick<CallJob, 'key' | 'seal' | 'effect'>>;

export interface ToolsetUnderTest {
  app: INestMicroservice;
  connection: Connection;
  files: FileStore;
  /** Rejects with whatever the tool throws, other than a refusal, and for a write that made no query in its transaction. */
  call(tool: string, args?: Args, options?: TestCallOptions): Promise<ToolResult>;
  preview(tool: string, args?: Args, options?: TestCallOptions): Promise<PreviewResult>;
  erase(userId: string): Promise<void>;
  /** Runs each `@Every` method, and the sends, retries and look-ups that are due at `now`. No timer does here. */
  tick(now?: Date): Promise<void>;
  /** Stops the toolset and drops its databases. */
  close(): Promise<void>;
}

/**
 * Runs a toolset in this process, with real validation, transactions and receipts, and no gateway. It uses empty
 * databases of its own on the servers that `MONGO_URL` and `REDIS_URL` name, and an empty schema in PostgreSQL.
 */
export async function testToolset(toolset: Toolset, env: Environment = process.env): Promise<ToolsetUnderTest> {
  const namespace = `test${randomBytes(6).toString('hex')}`;
  const executor = await startExecutor(toolset, { LOG_LEVEL: 'silent', ...env, NAMESPACE: namespace }, 'test');
  const { app } = executor;
  const [runner, connection] = [app.get(CallRunner), app.get<Connection>(CONNECTION)];

  const jobOf = (kind: CallJob['kind'], tool: string, args: Args = {}, options: TestCallOptions = {}): CallJob => {
    const { key = randomUUID(), seal, effect = 'write', ...context } = options;
    const defaults = {
      userId: 'test-user',
      userName: '',
      runId: 'test-run',
      locale: 'en',
      timeZone: 'UTC',
      currency: 'USD',
    };
    const now = new Date().toISOString();
    return {
      kind,
      key,
      seal,
      effect,
      tool,
      args,
      revision: '',
      deadline: Infinity,
      context: { ...defaults, caller: 'direct', afterResults: false, now, receivedAt: context.now ?? now, ...context },
    };
  };
  // Through JSON, as results cross the queue.
  const asSent = <T>(result: T): T => JSON.parse(JSON.stringify(result)) as T;

  return {
    app,
    connection,
    files: app.get<SharedDatabase>(SHARED).files,
    call: (...call) => runner.call(jobOf('call', ...call)).then(asSent),
    preview: (tool, args, options) => runner.preview(jobOf('preview', tool, args, { caller: 'model', ...options })),
    erase: (userId) => runner.erase({ kind: 'erase', userId, openKeys: [] }),
    tick: (now = new Date()) => app.get(Ticker).tick(now),
    async close() {
      await connection.dropDatabase();
      await connection.getClient().db(`${namespace}_${SHARED_DATABASE}`).dropDatabase();
      await executor.close();
    },
  };
}
