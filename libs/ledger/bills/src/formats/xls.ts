import { readXls as readWorkbook } from 'xls-reader';
import { MAX_CELLS } from '../limits.js';
import { tooManyCells, unreadable } from '../refusal.js';
import { toCell, type Sheet } from '../table/sheet.js';

export function readXls(bytes: Buffer): Sheet[] {
  const sheets = sheetsOf(bytes);
  const cells = sheets.reduce((sum, { rows }) => sum + rows.length * (rows[0]?.length ?? 0), 0);
  if (cells > MAX_CELLS) throw tooManyCells();
  return sheets.map(({ name, rows }) => ({ name, isWorkbook: true, rows: rows.map((row) => row.map(toCell)) }));
}

function sheetsOf(bytes: Buffer): ReturnType<typeof readWorkbook>['sheets'] {
  try {
    return readWorkbook(bytes).sheets;
  } catch {
    throw unreadable(
      '这是加密、损坏或过旧的 Office 文件。请用表格软件打开，另存为不带密码的 XLSX 或 CSV。',
      'This Office file has a password, is damaged, or is no workbook of Excel 97 or later. Open it in a spreadsheet, and save it as XLSX or CSV with no password.',
    );
  }
}
