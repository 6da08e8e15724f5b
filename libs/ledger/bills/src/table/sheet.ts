import type { DateOrder, Period, Wording } from '../bill.js';
import type { Layout } from '../layouts/layout.js';

/** A workbook's numbers stay numbers, so that no decimal mark has to be guessed. Its dates become ISO text. */
export type Cell = string | number;

/** What a statement says that its account held, in major units. */
export interface StatedBalances {
  currency?: string;
  opening?: Cell;
  closing?: Cell;
  closingDate?: string;
}

/** What a format with fields knows of a row beyond its cells. */
export interface Extras {
  /** What moved on the account, in major units, where the row is in another currency. */
  charged?: { currency: string; amount: number };
  /** The cells that version 0.2 read in its place. See `FormerIdentity`. */
  former?: { cells: Cell[]; isShared?: true };
}

export interface Sheet {
  name: string;
  rows: Cell[][];
  isWorkbook?: true;
  /** Set by a format that has fields in place of columns. */
  layout?: Layout;
  balances?: StatedBalances;
  period?: Period;
  /** What its period shows of the order of day and month. */
  dateOrder?: DateOrder;
  /** `YYYY-MM`, which gives a year to days that have none. */
  lastMonth?: string;
  pdf?: {
    /** The text above its first table. */
    notes: string;
    scannedPages: number[];
  };
  /** By a row's cells. */
  extras?: Map<Cell[], Extras>;
  /** The ids of rows that the bank has taken back. */
  withdrawnIds?: string[];
  warnings?: Wording[];
  /** Version 0.1 read this workbook's dates so many days early. */
  formerlyEarlyDays?: number;
}

/** A value as a workbook's library gives it. */
export function toCell(value: unknown): Cell {
  // Spreadsheets keep 15 digits. What lies beyond is the noise of their floats.
  if (typeof value === 'number') return Number(value.toPrecision(15));
  if (value instanceof Date) {
    return new Date(Math.round(value.getTime() / 1000) * 1000).toJSON()?.replace('.000Z', '') ?? '';
  }
  return value == null ? '' : String(value);
}

/** A cell's text, without the padding and the guards (`="007"`, a backtick) that bills put around it. */
export function textOf(cell: Cell | undefined): string {
  if (typeof cell === 'number') return Math.abs(cell) < 1e15 ? String(cell) : cell.toExponential();
  if (!cell) return '';
  return cell
    .replace(/^(?:="([^"]*)"\s*|"([^]*)"\s+|`(\w+)\s*)$/, '$1$2$3')
    .replace(/[\s\p{Cc}\u200b]+/gu, ' ')
    .trim();
}

/** Bills write "nothing here" in many ways. */
export const isBlank = (text: string): boolean => /^(?:[/\\—–-]*|\(空\)|null)$/i.test(text);
