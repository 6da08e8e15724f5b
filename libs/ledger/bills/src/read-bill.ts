import { createHash } from 'node:crypto';
import type { Answers, Bill, ReadOptions, Wording } from './bill.js';
import { whyUnproven } from './checks/proof.js';
import { leftOut, openFile } from './formats/open-file.js';
import { MAX_ROWS, MAX_ROWS_ABOVE_HEADER } from './limits.js';
import { readTable, type TableRead } from './read-table.js';
import { BillRefused, tooManyRows } from './refusal.js';
import { periodOf } from './rows/period.js';
import { fold, MAX_COLUMNS } from './table/find-header.js';
import { type Sheet, textOf } from './table/sheet.js';
import type { Table } from './table/table.js';
import { sheetsWithBills, toTable } from './table/to-table.js';

const NO_ROWS: Wording = {
  zh: '文件只有表头，没有任何记录；请检查导出时选的日期范围。',
  en: 'The file has a header and no rows. Check the period that was exported.',
};

/** A bill's bytes as ledger rows. Throws `BillRefused`. */
export async function readBill(bytes: Buffer, options: ReadOptions): Promise<Bill> {
  const warnings: Wording[] = [];
  const sheets = await openFile(bytes, options, warnings);
  const headings = headingsOf(sheets);
  const earlier = options.remembered?.[headings ?? ''] ?? {};
  const remembered: Answers = {};
  for (;;) {
    try {
      const bill = readSheets(sheets, { ...options, ...remembered });
      const used = Object.keys(remembered).length > 0 ? remembered : undefined;
      return { ...bill, headings, remembered: used, warnings: [...warnings, ...bill.warnings] };
    } catch (error) {
      const asked = error instanceof BillRefused && error.refusal.argument;
      if (!asked || !earlier[asked] || options[asked] || remembered[asked]) throw error;
      Object.assign(remembered, { [asked]: earlier[asked] });
    }
  }
}

/** Reads every sheet that holds a bill. A later one that cannot be read is named in a warning. */
function readSheets(sheets: Sheet[], options: ReadOptions): Bill {
  const read: (TableRead & { table: Table })[] = [];
  const warnings: Wording[] = [];
  let lostTable: Wording | undefined;
  let [rowsBefore, lines] = [0, 0];
  for (const { sheet, header } of sheetsWithBills(sheets, options)) {
    try {
      const table = toTable(sheet, header, { part: read.length, rowsBefore }, options, warnings);
      if ((lines += table.lines.length) > MAX_ROWS) throw tooManyRows();
      read.push({ table, ...readTable(table, options) });
    } catch (error) {
      if (!(error instanceof BillRefused)) throw error;
      if (read.length === 0 || error.refusal.code !== 'unreadable_bill') throw error;
      warnings.push(leftOut(sheet.name, error));
      if (sheet.pdf) lostTable = warnings.at(-1);
    }
    rowsBefore += sheet.rows.length;
  }
  const isEmpty = lines === 0 && read.every(({ accounts }) => accounts.length === 0);
  const all = [...warnings, ...read.flatMap((one) => one.warnings), ...(isEmpty ? [NO_ROWS] : [])];
  const { kind, layout } = read[0]!.table;
  return {
    kind,
    layout: layout?.name,
    parts: read.map(({ table, rows }) => ({ name: table.sheet.name, period: periodOf(table, rows) })),
    rows: read.flatMap(({ rows }) => rows),
    withdrawn: read.flatMap(({ withdrawn }) => withdrawn),
    accounts: read.flatMap(({ accounts }) => accounts),
    unproven: read.map((one) => whyUnproven(one.table.sheet, one)).find(Boolean) ?? lostTable,
    skipped: read.flatMap(({ skipped }) => skipped),
    checks: read.flatMap(({ checks }) => checks),
    warnings: [...new Map(all.map((warning) => [warning.en, warning])).values()],
  };
}

/** The widest row near the top in which no cell begins with a digit. It is found before any column is understood. */
function headingsOf([sheet]: Sheet[]): string | undefined {
  const top = sheet?.rows.slice(0, MAX_ROWS_ABOVE_HEADER) ?? [];
  const [names = []] = top
    .map((row) => row.slice(0, MAX_COLUMNS).map(textOf).filter(Boolean))
    .filter((texts) => !texts.some((text) => /^\W*\d/.test(text)))
    .sort((a, b) => b.length - a.length);
  return names.length > 1 ? createHash('sha256').update(names.map(fold).join()).digest('hex').slice(0, 16) : undefined;
}
