import type { Bill, ReadOptions } from '../bill.js';
import { checkFileSize, isArchive, isPdf, isXls } from '../formats/open-file.js';
import { survey } from '../formats/xlsx.js';
import { isZip, listEntries, unpackedSize } from '../formats/zip.js';
import { MAX_PDF_MS } from '../limits.js';
import { readBill } from '../read-bill.js';
import { BillRefused, tooLarge } from '../refusal.js';
import { unpacked } from './in-chunks.js';
import type { ReadInput, ReadOutput } from './read-bill.worker.js';
import { ranOutOfMemory, type Requester, runWorker, withRoom } from './run-worker.js';

/** Up to these sizes, reading a bill takes less time than starting a thread. */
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
  requester: Requester,
  use: (bill: Bill) => Promise<T>,
): Promise<T> {
  checkFileSize(file.size);
  const small = file.size <= SMALL_BYTES ? await file.bytes() : undefined;
  if (small && staysSmall(small)) return use(await readBill(small, options));
  return withRoom(requester, async () =>
    use(await readInThread({ bytes: small ?? (await file.bytes()), options }, requester.signal)),
  );
}

/** A small compressed file can still hold a great many cells. */
function staysSmall(bytes: Buffer): boolean {
  if (!isZip(bytes)) return !isXls(bytes) && !isPdf(bytes);
  return (
    !isArchive(bytes) && unpackedSize(listEntries(bytes)) <= SMALL_UNPACKED_BYTES && survey(bytes).cells <= FEW_CELLS
  );
}

const mayHoldPdf = (bytes: Buffer): boolean =>
  isPdf(bytes) || (isZip(bytes) && listEntries(bytes).some(({ name }) => /\.pdf$/i.test(name)));

async function readInThread(input: ReadInput & { bytes: Buffer }, signal: AbortSignal): Promise<Bill> {
  const script = new URL('./read-bill.worker.js', import.meta.url);
  const deadline = mayHoldPdf(input.bytes) ? AbortSignal.timeout(MAX_PDF_MS) : undefined;
  const stop = deadline ? AbortSignal.any([signal, deadline]) : signal;
  const output = await runWorker<ReadOutput>(script, input, stop).catch((error) => {
    if (deadline?.aborted) throw tooLarge('读取这个文件用时太久。', 'Reading the file takes too long.');
    throw ranOutOfMemory(error) ? tooLarge('表格的单元格太多。', 'The file has too many cells.') : error;
  });
  if ('refusal' in output) throw new BillRefused(output.refusal);
  return { ...output, rows: await unpacked(output.rows), skipped: await unpacked(output.skipped) };
}
