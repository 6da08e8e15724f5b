import { createHash } from 'node:crypto';
import type { Answers, BillKind, Wording } from '../bill.js';
import { looksLikeDate } from '../cells/date.js';
import { MAX_ROWS } from '../limits.js';
import { ambiguous, shown, unreadable, type BillRefused } from '../refusal.js';
import type { Role } from './column-names.js';
import { findHeader, fold, type Header } from './find-header.js';
import { tooManyRows } from './read-csv.js';
import { isBlank, textOf, type Cell, type Sheet } from './sheet.js';

export interface Line {
  row: number;
  cells: Cell[];
}

const TOTAL = /^(?:(?:sub|grand )?totals?|sum(?:me)?|gesamt\p{L}*|totaal|totale)(?!\p{L})|^.{0,4}(?:合计|总计|小计)/iu;

const CLOCK_ONLY = /^(?:\d\d?:\d\d(?::\d\d)?|\d{6}|1899-.*)$/;

/** A sheet's rows under its header, read by the role of each column. */
export class Table {
  readonly kind: BillKind;
  /** The rows that may be payments. */
  readonly lines: Line[] = [];
  readonly totals: Line[] = [];
  /** The text above and below the rows. */
  readonly notes: string;
  readonly columns: Header['columns'];
  readonly names: string[];

  constructor(rows: Cell[][], header: Header) {
    this.columns = header.columns;
    this.names = header.names;
    this.kind = kindOf(new Set(header.names.map(fold)));
    const notes = rows.slice(0, Math.max(header.index, 0));
    for (let index = header.index + 1; index < rows.length; index++) {
      const line = { row: index + 1, cells: rows[index]! };
      const place = this.placeOf(line);
      if (place === 'note') notes.push(line.cells);
      else this[place].push(line);
    }
    if (this.lines.length > MAX_ROWS) throw tooManyRows();
    this.notes = notes.map((cells) => cells.map(textOf).join(' ').slice(0, 500)).join('\n');
  }

  get source(): string {
    if (this.kind !== 'bank') return this.kind;
    const known = (['date', 'amount', 'debit', 'credit'] as const).map((role) => fold(this.nameOf(role)));
    return `bank:${createHash('sha256').update(known.join()).digest('hex').slice(0, 8)}`;
  }

  get isChinese(): boolean {
    return /\p{sc=Han}/u.test(this.nameOf('date'));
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

  private placeOf(line: Line): 'lines' | 'totals' | 'note' {
    const date = this.dateText(line);
    if (looksLikeDate(date)) return 'lines';
    const filled = line.cells.map(textOf).filter((text) => !isBlank(text));
    const money = (['amount', 'debit', 'credit'] as const).map((role) => this.text(line, role));
    if (money.some((text) => /\d/.test(text))) return TOTAL.test(date || filled[0]!) ? 'totals' : 'lines';
    const isRepeatedHeader = date === this.nameOf('date');
    return isRepeatedHeader || filled.length <= 2 || !/\d/.test(filled.join('')) ? 'note' : 'lines';
  }
}

function kindOf(names: Set<string>): BillKind {
  if (names.has('tallylineid')) return 'tallyline';
  if (!names.has('收支')) return 'bank';
  if (names.has('当前状态') || names.has('商户单号')) return 'wechat';
  return names.has('商品说明') || names.has('商品名称') ? 'alipay' : 'bank';
}

/** Picks the sheet that holds the bill. */
export function toTable(sheets: Sheet[], answers: Answers, warnings: Wording[]): Table {
  const named = sheets.filter(({ name }) => !answers.sheet || !name || name === answers.sheet);
  if (named.length === 0) {
    const names = sheets.map(({ name }) => name);
    const list = names.map(shown).join(', ');
    throw ambiguous(`没有这个工作表。现有：${list}。`, `There is no such sheet. There are: ${list}.`, 'sheet', names);
  }
  const [first, ...others] = named.flatMap((sheet) => {
    const header = findHeader(sheet.rows, answers.columns);
    return header ? { sheet, header } : [];
  });
  if (!first) throw noHeader(named[0]!);
  if (others.length > 0) {
    const [read, left] = [shown(first.sheet.name), others.map(({ sheet }) => shown(sheet.name)).join(', ')];
    warnings.push({
      zh: `只读取了工作表 ${read}。${left} 也像账单，可用 sheet 指定后再导入。`,
      en: `Only the sheet ${read} was read. Name ${left} with "sheet" to import it too.`,
    });
  }
  checkOneOfEach(first.header);
  return new Table(first.sheet.rows, first.header);
}

function checkOneOfEach({ columns, names, ranks }: Header): void {
  for (const role of ['amount', 'debit', 'credit'] as const) {
    const [best, next] = columns[role];
    if (best === undefined || next === undefined || ranks[role][0] !== ranks[role][1]) continue;
    const numbers = [best + 1, next + 1].map(String);
    const both = [best, next].map((at) => `${at + 1}=${shown(names[at])}`).join(', ');
    throw ambiguous(
      `有两列都像金额：${both}。请用 columns.${role} 指定列号。`,
      `Two columns may hold the amount: ${both}. Give the right one's number as "columns.${role}".`,
      'columns',
      numbers,
    );
  }
}

function noHeader({ rows }: Sheet): BillRefused {
  const filled = rows.slice(0, 50).map((row) => row.slice(0, 30).map(textOf));
  const count = (row: string[]): number => row.filter(Boolean).length;
  const [widest = []] = filled.sort((a, b) => count(b) - count(a));
  if (count(widest) === 0) return unreadable('文件是空的。', 'The file is empty.');
  const cells = widest.map((text, at) => `${at + 1}=${shown(text)}`).join(', ');
  return ambiguous(
    `找不到日期列和金额列。读到的列是：${cells}。请用 columns 指定 date 和 amount（或 debit、credit）的列名或列号；如果是乱码，请用 encoding 指定编码，如 gbk。`,
    `No date and amount columns were found among ${cells}. Give "columns" the name or number of date and amount (or debit and credit). If the text is garbled, name its "encoding", such as gbk or utf-16le.`,
    'columns',
    widest.map((text) => text.slice(0, 40)),
  );
}
