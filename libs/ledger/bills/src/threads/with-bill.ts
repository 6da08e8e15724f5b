import type { Bill, ReadOptions } from '../bill.js';
import { checkFileSize, isArchive, isXls } from '../formats/open-file.js';
import { survey } from '../formats/xlsx.js';
import { isZip, listEntries, unpackedSize } from '../formats/zip.js';
import { readBill } from '../read-bill.js';
import { BillRefused, tooLarge } from '../refusal.js';
import { unpacked } from './in-chunks.js';
import type { ReadInput, ReadOutput } from './read-bill.worker.js';
import { ranOutOfMemory, runWorker, withRoom } from './run-worker.js';

/** Up to these sizes, a bill is read sooner than a thread starts. */
const SMALL_BYTES = 64 * 1024;
const SMALL_UNPACKED_BYTES = 512 * 1024;
const FEW_CELLS = 20_000;

export interface BillFile {
  size: number;
  bytes(): Promise<Buffer>;
}

/** Reads a bill without holding up other calls. A large one keeps its place in memory until `use` ends. */
export async function withBill<T>(
  file: BillFile,
  options: ReadOptions,
  signal: AbortSignal,
  use: (bill: Bill) => Promise<T>,
): Promise<T> {
  checkFileSize(file.size);
  const small = file.size <= SMALL_BYTES ? await file.bytes() : undefined;
  if (small && staysSmall(small)) return use(await readBill(small, options));
  return withRoom(signal, async () =>
    use(await readInThread({ bytes: small ?? (await file.bytes()), options }, signal)),
  );
}

/** A packed file's size says nothing of its cells. */
function staysSmall(bytes: Buffer): boolean {
  if (!isZip(bytes)) return !isXls(bytes);
  return (
    !isArchive(bytes) && unpackedSize(listEntries(bytes)) <= SMALL_UNPACKED_BYTES && survey(bytes).cells <= FEW_CELLS
  );
}

async function readInThread(input: ReadInput, signal: AbortSignal): Promise<Bill> {
  const script = new URL('./read-bill.worker.js', import.meta.url);
  const output = await runWorker<ReadOutput>(script, input, signal).catch((error) => {
    throw ranOutOfMemory(error) ? tooLarge('表格的单元格太多。', 'The file has too many cells.') : error;
  });
  if ('refusal' in output) throw new BillRefused(output.refusal);
  return { ...output, rows: await unpacked(output.rows), skipped: await unpacked(output.skipped) };
}
