import { CsvError, parse, type Options } from 'csv-parse/sync';
import type { Answers } from '../bill.js';
import { MAX_CELLS, MAX_ROWS, MAX_ROWS_ABOVE_HEADER } from '../limits.js';
import { tooManyCells, tooManyRows, unreadable, type BillRefused } from '../refusal.js';
import { findHeader } from '../table/find-header.js';
import type { Sheet } from '../table/sheet.js';

const DELIMITERS = [',', ';', '\t', '|'];

/** Room for a blank line after every row, and for notes above and below. */
const MAX_LINES = 2 * (MAX_ROWS + MAX_ROWS_ABOVE_HEADER);

// Wallets put tabs after closing quotes, and notes around the table.
const LENIENT: Options = {
  relax_quotes: true,
  relax_column_count: true,
  ltrim: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

export function readCsv(text: string, answers: Answers): Sheet {
  const delimiter = chooseDelimiter(text, answers);
  const rows = parseRows(text, delimiter);
  if (rows.length > MAX_LINES) throw tooManyRows();
  return { name: '', rows };
}

/** Counting takes a small part of the time and memory that decoding and parsing do. */
export function checkCellCount(bytes: Buffer): void {
  const counts = new Uint32Array(256);
  for (let at = 0; at < bytes.length; at++) counts[bytes[at]!]!++;
  if (DELIMITERS.some((delimiter) => counts[delimiter.charCodeAt(0)]! > MAX_CELLS)) throw tooManyCells();
}

/** The one under which the most columns have known names, or else the one that gives the most cells. */
function chooseDelimiter(text: string, answers: Answers): string {
  const top = text.slice(0, 2 ** 16);
  const trials = DELIMITERS.map((delimiter) => {
    const rows = parse(top, { ...LENIENT, delimiter, to: MAX_ROWS_ABOVE_HEADER, skip_records_with_error: true });
    return { delimiter, known: findHeader(rows, answers.columns)?.known ?? -1, cells: rows.flat().length };
  });
  return trials.sort((a, b) => b.known - a.known || b.cells - a.cells)[0]!.delimiter;
}

function parseRows(text: string, delimiter: string): string[][] {
  try {
    return parse(text, { ...LENIENT, delimiter, to: MAX_LINES + 1 });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unclosedQuote(Number(error.records) + 1);
  }
}

export const unclosedQuote = (row: number): BillRefused =>
  unreadable(
    `第 ${row} 行的引号没有闭合，后面的行无法读取。`,
    `A quotation mark in row ${row} is never closed, so the rows after it cannot be read.`,
  );
