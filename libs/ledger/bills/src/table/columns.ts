import type { Role } from './column-names.js';
import { fold, type Header } from './find-header.js';
import { isBlank, textOf, type Cell } from './sheet.js';

export interface Line {
  row: number;
  cells: Cell[];
}

const CLOCK_ONLY = /^(?:\d\d?:\d\d(?::\d\d)?|\d{6}|1899-.*)$/;

/** Reads a line by the role or the heading of each column. */
export class Columns {
  readonly columns: Header['columns'];
  readonly names: string[];
  private readonly places = new Map<string, number>();

  constructor({ columns, names }: Pick<Header, 'columns' | 'names'>) {
    this.columns = columns;
    this.names = names;
  }

  get isChinese(): boolean {
    return /\p{sc=Han}/u.test(this.nameOf('date'));
  }

  /** Whether money out and money in have a column each. */
  get isSplit(): boolean {
    return !this.has('amount') || (this.has('debit') && this.has('credit'));
  }

  has(role: Role): boolean {
    return this.columns[role].length > 0;
  }

  nameOf(role: Role): string {
    return this.names[this.columns[role][0] ?? -1] ?? '';
  }

  /** The cell of the role's best column, untouched. */
  cell(line: Line, role: Role): Cell {
    const [at] = this.columns[role];
    return at === undefined ? '' : (line.cells[at] ?? '');
  }

  /** The role's texts that are not blank, best first. */
  texts(line: Line, role: Role): string[] {
    return this.columns[role].map((at) => textOf(line.cells[at])).filter((text) => !isBlank(text));
  }

  text(line: Line, role: Role): string {
    return this.texts(line, role)[0] ?? '';
  }

  /** "交易时间" is a date in some bills and a time of day in others, and a card leaves some days of purchase blank. */
  dateText(line: Line): string {
    return this.texts(line, 'date').find((text) => !CLOCK_ONLY.test(text)) ?? '';
  }

  /** The column under a heading, or -1. `a|b` is either. */
  placeOf(heading: string): number {
    if (!this.places.has(heading)) this.places.set(heading, placeAmong(this.names.map(fold), heading));
    return this.places.get(heading)!;
  }

  /** The text under a heading. Empty where it is blank, or there is no such column. */
  under(line: Line, heading: string): string {
    const text = textOf(line.cells[this.placeOf(heading)]);
    return isBlank(text) ? '' : text;
  }
}

export const placeAmong = (foldedNames: string[], heading: string): number =>
  heading
    .split('|')
    .map((name) => foldedNames.indexOf(fold(name)))
    .find((at) => at >= 0) ?? -1;
