import { parentPort, workerData } from 'node:worker_threads';
import type { Bill, ReadOptions } from '../bill.js';
import { readBill } from '../read-bill.js';
import { BillRefused, type Refusal } from '../refusal.js';
import { packed } from './in-chunks.js';

export interface ReadInput {
  bytes: Uint8Array;
  options: ReadOptions;
}

export type ReadOutput =
  { refusal: Refusal } | (Omit<Bill, 'rows' | 'skipped'> & { rows: string[]; skipped: string[] });

async function read({ bytes, options }: ReadInput): Promise<ReadOutput> {
  try {
    const bill = await readBill(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options);
    return { ...bill, rows: await packed(bill.rows), skipped: await packed(bill.skipped) };
  } catch (error) {
    if (error instanceof BillRefused) return { refusal: error.refusal };
    throw error;
  }
}

parentPort!.postMessage(await read(workerData as ReadInput));
