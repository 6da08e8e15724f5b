import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import mongoose from 'mongoose';
import writeXlsxFile from 'write-excel-file/node';
import { longBill, type Stack, type User } from '../support/index.js';
import { type Figure, longCall, LUNCH, median, timed } from './measure.js';

const ROWS = 100_000;
const FEW_ROWS = 100;
const SMALL_BILLS = 20;
const OTHER_USER_GAP_MS = 100;

/** Times an import against a bare insertMany of as many rows, while another user keeps recording. */
export async function benchImport(stack: Stack): Promise<Figure[]> {
  const smallBills = await benchSmallBills(stack);
  const { csv, spent } = longBill(ROWS);
  const [user, other] = await Promise.all([stack.signUp(), stack.signUp()]);
  const fileId = await user.upload('bill.csv', csv);
  const importBill = () => longCall(user, 'import_bill', { fileId });
  const insertManyMs = await bareInsertMs(stack.env.MONGO_URL!, ROWS);

  const importing = new AbortController();
  const waits = recordUntil(importing.signal, other);
  const importMs = await timed(importBill).finally(() => importing.abort());
  const waitsMs = await waits;
  const importAgainMs = await timed(importBill);

  const { count, totals } = await user.tool('get_summary');
  assert.deepEqual([count, totals[0].spent], [ROWS, spent]);
  return [
    { what: 'A bare insertMany of 100,000 rows', value: insertManyMs / 1000, unit: 's' },
    { what: 'An import of as many', value: importMs / 1000, unit: 's' },
    { what: 'The import against the insertMany', value: importMs / insertManyMs, unit: '×', target: { atMost: 15 } },
    { what: 'The same bill again', value: importAgainMs / 1000, unit: 's' },
    { what: "Another user's write meanwhile, median", value: median(waitsMs), unit: 'ms' },
    { what: "Another user's write meanwhile, slowest", value: Math.max(...waitsMs), unit: 'ms' },
    ...smallBills,
  ];
}

/** The executor's CPU time, its threads' included. `ps` may count whole seconds, so each figure is a mean. */
async function benchSmallBills(stack: Stack): Promise<Figure[]> {
  const { csv } = longBill(FEW_ROWS);
  const xlsx = await writeXlsxFile(csv.split('\n').map((line) => line.split(','))).toBuffer();
  const figures: Figure[] = [];
  for (const [format, content] of Object.entries({ CSV: csv, XLSX: xlsx })) {
    const before = cpuSeconds(stack.executors[0]!.pid!);
    for (let nth = 0; nth < SMALL_BILLS; nth++) {
      const user = await stack.signUp();
      const { imported } = await longCall(user, 'import_bill', { fileId: await user.upload('bill', content) });
      assert.equal(imported, FEW_ROWS);
    }
    const value = (cpuSeconds(stack.executors[0]!.pid!) - before) / SMALL_BILLS;
    figures.push({
      what: `A bill of 100 rows as ${format}, the executor's CPU`,
      value,
      unit: 's',
      target: { atMost: 1 },
    });
  }
  return figures;
}

function cpuSeconds(pid: number): number {
  const clock = execFileSync('ps', ['-o', 'time=', '-p', String(pid)], { encoding: 'utf8' });
  return clock.split(':').reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

async function recordUntil(signal: AbortSignal, user: User): Promise<number[]> {
  const waitsMs = [];
  while (!signal.aborted) {
    waitsMs.push(await timed(() => user.tool('create_item', LUNCH)));
    await sleep(OTHER_USER_GAP_MS);
  }
  return waitsMs;
}

/** Small documents, through the driver, into a collection with no index of its own. */
export async function bareInsertMs(url: string, rows: number): Promise<number> {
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
