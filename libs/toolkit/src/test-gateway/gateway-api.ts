import { setTimeout as sleep } from 'node:timers/promises';
import type { Untyped } from '../declare/tool.js';
import type { TestConversation, TestRun, TestUser } from './conversation.js';

const MAX_RUN_MS = 120_000;
const POLL_MS = 20;

/** Fixed, so that a test gives the same result on every machine. They are `testToolset`'s too. */
const DEFAULT_USER = { name: 'Test user', timeZone: 'UTC', locale: 'en', currency: 'USD' };

/** The gateway's public API, as far as a test needs it. */
export class GatewayApi {
  constructor(
    private readonly url: string,
    private readonly adminToken: string,
  ) {}

  async request(token: string, method: string, path: string, body?: object): Promise<Untyped> {
    const response = await fetch(this.url + path, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
    });
    // Parsed here, because under Jest `response.json()` gives objects that fail `toStrictEqual`.
    const answer = JSON.parse((await response.text()) || 'null');
    if (!response.ok) throw new Error(`${method} ${path}: ${answer.detail} (${answer.code})`);
    return answer;
  }

  admin(method: string, path: string, body?: object): Promise<Untyped> {
    return this.request(this.adminToken, method, path, body);
  }

  async signUp({ agent, context, ...profile }: TestUser): Promise<TestConversation['user']> {
    const user = await this.admin('POST', '/v1/users', { ...DEFAULT_USER, ...profile });
    if (!agent && !context) return user;
    return { ...user, apiKey: (await this.admin('POST', `/v1/users/${user.id}/keys`, { agent, context })).apiKey };
  }

  /** The run, once it has ended or waits for someone. */
  async settled(token: string, runId: string): Promise<TestRun> {
    const deadline = performance.now() + MAX_RUN_MS;
    for (;;) {
      const run: TestRun = await this.request(token, 'GET', `/v1/runs/${runId}`);
      if (run.status !== 'queued' && run.status !== 'running') return run;
      if (performance.now() > deadline) {
        throw new Error(`The run has not ended after ${MAX_RUN_MS / 1000} s: ${JSON.stringify(run.toolCalls)}`);
      }
      await sleep(POLL_MS);
    }
  }
}
