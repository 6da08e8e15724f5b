import { unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { MAX_CELLS, MAX_ROWS, MAX_ROWS_ABOVE_HEADER, MAX_UNPACKED_BYTES } from '../limits.js';
import { damaged, tooManyCells, tooManyRows } from '../refusal.js';
import { toCell, type Sheet } from '../table/sheet.js';
import { checkUnpackedSize, listEntries } from './zip.js';

export const WORKBOOK = 'xl/workbook.xml';

/** Leaves room for notes above and below the bill. */
const MAX_FILLED_ROWS = MAX_ROWS + 2 * MAX_ROWS_ABOVE_HEADER;
const FILLED_ROW = /<\/(?:\w+:)?(?:v|is)>[^]*?(?:row>|$)/g;
/** The address of a row or a cell, and a slash if it is empty. */
const ADDRESS = /\sr\s*=\s*["']([^"'\d]{0,9})(\d+)["'](?:[^<>/]{0,200}(\/))?/g;
const DAYS_FROM_1900_TO_1904 = 1462;
const DAY_MS = 86_400_000;

export async function readXlsx(bytes: Buffer): Promise<Sheet[]> {
  checkUnpackedSize(listEntries(bytes), MAX_UNPACKED_BYTES);
  const { cells, lateDays } = survey(bytes);
  if (cells > MAX_CELLS) throw tooManyCells();
  const sheets = await readXlsxFile(new Blob([bytes]), { trim: false }).catch(() => Promise.reject(damaged()));
  const onTime = (value: unknown): unknown =>
    value instanceof Date ? new Date(value.getTime() + lateDays * DAY_MS) : value;
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    isWorkbook: true,
    rows: data.map((row) => row.map((value) => toCell(onTime(value)))),
    formerlyEarlyDays: lateDays,
  }));
}

/** What must be known before parsing, which fills in every cell up to the farthest one. */
export function survey(bytes: Buffer): { cells: number; lateDays: number } {
  const found = { cells: 0, lateDays: 0 };
  for (const [name, part] of Object.entries(xmlParts(bytes))) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString('latin1');
    // The library knows this flag only as "1", and LibreOffice writes "true".
    if (name === WORKBOOK && /date1904=["']true/.test(xml)) found.lateDays = DAYS_FROM_1900_TO_1904;
    if (!/<(?:\w+:)?row[\s>]/.test(xml)) continue;
    if (hasTooManyRows(xml)) throw tooManyRows();
    found.cells += cellsUpToFarthest(xml);
  }
  return found;
}

function xmlParts(bytes: Buffer): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter: ({ name }) => name.endsWith('.xml') });
  } catch {
    throw damaged();
  }
}

function hasTooManyRows(xml: string): boolean {
  const rows = xml.matchAll(FILLED_ROW);
  let count = 0;
  while (!rows.next().done) if (++count > MAX_FILLED_ROWS) return true;
  return false;
}

/** A row that is only formatted, as a sheet's last often is, costs as much as one cell. */
function cellsUpToFarthest(xml: string): number {
  let [rows, filledRows, columns] = [0, 0, 1];
  for (const [, letters = '', row, isEmpty] of xml.matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(row));
    if (isEmpty || !letters) continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    filledRows = Math.max(filledRows, Number(row));
    columns = Math.max(columns, column);
  }
  return Math.max(rows, filledRows * columns);
}
