import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { call, type Stack, type User } from '../support/index.js';

export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** Left out, the figure is only reported. */
  target?: { atMost: number } | { atLeast: number };
}

/** Asking more often would take CPU from the work that is being timed. */
const POLL_MS = 250;

export const LUNCH = { category: '餐饮', amount: 35, title: '午饭' };

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Does `work` `count` times, `width` at once, and gives the median time of one and the rate of all. */
export async function repeatedly(count: number, width: number, work: (n: number) => Promise<unknown>) {
  const times: number[] = [];
  let next = 0;
  const lane = async () => {
    while (next < count) times.push(await timed(() => work(next++)));
  };
  const allMs = await timed(() => Promise.all(Array.from({ length: width }, lane)));
  return { medianMs: median(times), perSecond: (count * 1000) / allMs };
}

/** The model answers every message with one write, and then with a reply. */
export function scriptOneWrite(stack: Stack, delayMs = 0): void {
  stack.model.otherwise(({ round }) => ({ ...(round ? { text: '好了' } : call('create_item', LUNCH)), delayMs }));
}

/** With a key, as the page, the terminal and chat completions send one. */
export async function takeTurn(user: User, fields: object = {}): Promise<any> {
  const run = await user.run('午饭35', fields, { 'idempotency-key': randomUUID() });
  assert.deepEqual([run.reply, run.toolCalls[0]?.result.success], ['好了', true]);
  return run;
}

/** A direct call that may take longer than a request waits. */
export async function longCall(user: User, tool: string, args: object): Promise<any> {
  const { status, body } = await user.post(`/v1/tools/${tool}`, args);
  let run = status === 202 ? body : undefined;
  while (run?.status === 'queued' || run?.status === 'running') {
    await sleep(POLL_MS);
    run = await user.ok('GET', `/v1/runs/${run.id}`);
  }
  const result = run ? run.toolCalls[0].result : body;
  assert.ok(result.success, JSON.stringify(result));
  return result;
}
