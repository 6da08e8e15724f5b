import type { Line } from './columns.js';
import { textOf } from './sheet.js';
import type { Table } from './table.js';

const SAMPLE_ROWS = 2000;
const SAMPLE_COLUMNS = 30;
/** Letters that are no part of a number, as an IBAN's are. */
const WORD = /(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])|\p{sc=Han}{2}/u;

/** Reads a line's words from the columns that have no role, those that differ between rows first. */
export class SpareColumns {
  private readonly varying: number[] = [];
  private readonly constant: number[] = [];

  constructor({ columns, lines }: Table) {
    const taken = new Set(Object.values(columns).flat());
    const sample = lines.slice(0, SAMPLE_ROWS);
    for (let at = 0; at < SAMPLE_COLUMNS; at++) {
      if (taken.has(at)) continue;
      const varies = sample.some(({ cells }) => cells[at] !== sample[0]!.cells[at]);
      (varies ? this.varying : this.constant).push(at);
    }
  }

  /** What is the same on every row tells of the account, and not of this payment. */
  ofPayment(line: Line): string[] {
    return wordsIn(line, this.varying);
  }

  all(line: Line): string[] {
    return wordsIn(line, [...this.varying, ...this.constant]);
  }
}

const wordsIn = ({ cells }: Line, columns: number[]): string[] =>
  columns.map((at) => textOf(cells[at])).filter((text) => WORD.test(text));
