import { parentPort, workerData } from 'node:worker_threads';
import { unpacked } from '#ledger/bills';
import type { ExportRow } from './export-row.js';
import { type ExportOptions, writeExport } from './write-export.js';

export interface WriteInput extends ExportOptions {
  packedRows: string[];
}

const { packedRows, ...options } = workerData as WriteInput;
parentPort!.postMessage(await writeExport(await unpacked<ExportRow>(packedRows), options));
