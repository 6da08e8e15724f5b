// Times an import against a bare insertMany of as many rows, while another user keeps recording.
// Usage, after a build: tsx test/bench/import.ts [rows]
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import mongoose from 'mongoose';
import { longBill, Stack, type User } from '../support/index.js';

const OTHER_USER_GAP_MS = 100;

export async function benchImport(stack: Stack, rows = 100_000) {
  const { csv, spent } = longBill(rows);
  const [user, other] = await Promise.all([stack.signUp(), stack.signUp()]);
  const fileId = await user.upload('bill.csv', csv);
  const insertManyMs = await bareInsertMs(stack.env.MONGO_URL!, rows);

  const importing = new AbortController();
  const waits = recordUntil(importing.signal, other);
  const importMs = await timed(() => importBill(user, fileId)).finally(() => importing.abort());
  const waitsMs = (await waits).sort((a, b) => a - b);
  const importAgainMs = await timed(() => importBill(user, fileId));

  const { count, totals } = await user.tool('get_summary');
  assert.deepEqual([count, totals[0].spent], [rows, spent]);
  return {
    rows,
    insertManyMs,
    importMs,
    timesInsertMany: Number((importMs / insertManyMs).toFixed(1)),
    importAgainMs,
    otherUserMedianMs: waitsMs[waitsMs.length >> 1],
    otherUserSlowestMs: waitsMs.at(-1),
  };
}

async function importBill(user: User, fileId: string): Promise<void> {
  const { status, body } = await user.post('/v1/tools/import_bill', { fileId });
  const result = status === 202 ? (await user.settled(body.id, 600_000)).toolCalls[0].result : body;
  assert.ok(result.success, JSON.stringify(result));
}

async function recordUntil(signal: AbortSignal, user: User): Promise<number[]> {
  const waitsMs = [];
  while (!signal.aborted) {
    waitsMs.push(await timed(() => user.tool('create_item', { category: '餐饮', amount: 35, title: '午饭' })));
    await sleep(OTHER_USER_GAP_MS);
  }
  return waitsMs;
}

/** Small documents, through the driver, into a collection with no index of its own. */
async function bareInsertMs(url: string, rows: number): Promise<number> {
  const client = await new mongoose.mongo.MongoClient(url).connect();
  const database = client.db(`bench_${process.pid}`);
  const entry = {
    userId: 'user',
    type: 'expense',
    category: 'food',
    currency: 'CNY',
    title: '午餐',
    date: '2026-03-05',
  };
  const entries = Array.from({ length: rows }, (_, amountMinor) => ({ ...entry, amountMinor }));
  try {
    return await timed(() => database.collection('entries').insertMany(entries));
  } finally {
    await database.dropDatabase();
    await client.close();
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const stack = await Stack.start({ scripted: false });
  console.table(await benchImport(stack, Number(process.argv[2] ?? 100_000)).finally(() => stack.stop()));
}
