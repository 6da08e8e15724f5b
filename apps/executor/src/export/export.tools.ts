import { type Call, Describe, inLanguage, IsIn, IsOptional, Tool, Tools } from '#toolkit';
import { MAX_FILE_BYTES, MAX_ROWS, packed, runWorker, withRoom } from '#ledger/bills';
import { isChinese } from '#contracts';
import type { ExportFormat, ExportResult } from '#ledger/api';
import { BookAccess } from '../calls/book-access.js';
import { noneGiven } from '../calls/fields.js';
import { FilterArguments, queryOf } from '../calls/item-filter.js';
import { Entries } from '../core/entry/entries.js';
import { entriesInWords } from '../wording/phrases.js';
import { limitReached } from '../wording/refusals.js';
import { ExportSource } from './export-source.js';
import { EXPORT_FORMATS, writeExport } from './write-export.js';
import type { WriteInput } from './write-export.worker.js';

const TIMEOUT_MS = 300_000;
/** Writing this many rows takes less time than starting a thread. */
const FEW_ROWS = 200;

const CONTENT_TYPES: Record<ExportFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  beancount: 'text/plain; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

export class ExportItems extends FilterArguments {
  @Describe('Default csv.')
  @IsOptional()
  @IsIn(EXPORT_FORMATS)
  format?: ExportFormat;
}

@Tools()
export class ExportTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly source: ExportSource,
  ) {}

  @Tool({
    name: 'export_items',
    description: 'Writes entries to a CSV, Excel or Beancount file for download (导出). No filter means all.',
    effect: 'read',
    timeoutMs: TIMEOUT_MS,
  })
  async export(args: ExportItems, call: Call): Promise<ExportResult> {
    return this.access.read(args, call, async (book) => {
      const { format = 'csv', book: bookName, ...filter } = args;
      const query = queryOf(filter, book, call.currency);
      const total = await this.entries.count(query);
      if (total > MAX_ROWS) throw tooMuch(call.locale);
      // A filtered export's entries would not add up to the balances.
      const accounts = noneGiven(filter) ? await this.source.accounts(book) : {};
      const options = { format, isChinese: isChinese(call.locale), ...accounts };
      if (total <= FEW_ROWS) {
        const rows = await this.source.rows(query, book, () => {});
        return save(await writeExport(rows, options), rows.length, format, call);
      }
      return withRoom(call, async () => {
        const rows = await this.source.rows(query, book, (done) => call.progress({ done, total }));
        const input: WriteInput = { ...options, packedRows: await packed(rows) };
        const script = new URL('./write-export.worker.js', import.meta.url);
        return save(await runWorker(script, input, call.signal), rows.length, format, call);
      });
    });
  }
}

async function save(content: Uint8Array, count: number, format: ExportFormat, call: Call): Promise<ExportResult> {
  const { locale } = call;
  if (content.length > MAX_FILE_BYTES) throw tooMuch(locale);
  const fileName = `tallyline-${call.today}.${format}`;
  const { id } = await call.files.save({ name: fileName, contentType: CONTENT_TYPES[format], content });
  const entries = entriesInWords(count, locale);
  return {
    message: inLanguage(
      locale,
      `已导出 ${entries}到 ${fileName}，文件保留一天。`,
      `Exported ${entries} to ${fileName}, which is kept for a day.`,
    ),
    fileId: id,
    fileName,
    count,
  };
}

function tooMuch(locale: string): Error {
  const megabytes = MAX_FILE_BYTES / 2 ** 20;
  return limitReached(
    locale,
    `一次最多导出 ${MAX_ROWS} 笔、${megabytes} MB，请按时间分几次导出。`,
    `An export holds at most ${MAX_ROWS.toLocaleString('en')} entries and ${megabytes} MB. Export shorter periods.`,
  );
}
