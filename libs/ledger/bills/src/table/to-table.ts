import type { Answers, Wording } from '../bill.js';
import { looksLikeDate } from '../cells/date.js';
import { columnsUnder, layoutHeader, layoutOf } from '../layouts/find-layout.js';
import { ambiguous, shown, unreadable, type BillRefused } from '../refusal.js';
import { findHeader, type Header } from './find-header.js';
import { columnsOfWords, inferColumns } from './infer-columns.js';
import { textOf, type Cell, type Sheet } from './sheet.js';
import { type Position, Table } from './table.js';

const MONEY = ['amount', 'debit', 'credit'] as const;
const MONEY_IN_CHINESE = { amount: '金额', debit: '支出', credit: '收入' };

/** The sheets that hold a bill, each with its header. */
export function sheetsWithBills(sheets: Sheet[], answers: Answers): { sheet: Sheet; header: Header }[] {
  const named = sheets.filter(({ name }) => !answers.sheet || !name || name === answers.sheet);
  if (named.length === 0) {
    const names = sheets.map(({ name }) => name);
    const list = names.map(shown).join(', ');
    throw ambiguous(`没有这个工作表。现有：${list}。`, `There is no such sheet. There are: ${list}.`, 'sheet', names);
  }
  const withHeader = (find: (rows: Cell[][]) => Header | undefined): { sheet: Sheet; header: Header }[] =>
    named.flatMap((sheet) => {
      const header = find(sheet.rows);
      return header ? { sheet, header } : [];
    });
  const byNames = withHeader((rows) => findHeader(rows, answers.columns) ?? layoutHeader(rows, answers.columns));
  const found = byNames.length > 0 || answers.columns ? byNames : withHeader(inferHeader);
  if (found.length === 0) throw noHeader(named[0]!);
  return found;
}

/** Settles what each of a sheet's columns means. */
export function toTable(
  sheet: Sheet,
  header: Header,
  position: Position,
  answers: Answers,
  warnings: Wording[],
): Table {
  const layout = sheet.layout ?? layoutOf(header.names);
  const isMoneyKnown = MONEY.some((role) => layout?.columns?.[role]);
  if (!isMoneyKnown) settleTies(sheet.rows, header);
  settleTexts(sheet.rows, header);
  if (!layout) warnings.push(...guessesInWords(header));
  return new Table(sheet, { header, layout, columns: columnsUnder(layout, header, answers.columns) }, position);
}

function inferHeader(rows: Cell[][]): Header | undefined {
  const choices = inferColumns(rows);
  const header = choices && findHeader(rows, choices);
  return header && { ...header, guessed: [...MONEY] };
}

function guessesInWords({ columns, names, guessed }: Header): Wording[] {
  const money = MONEY.filter((role) => guessed.includes(role) && columns[role].length > 0);
  const list = money.map((role) => shown(names[columns[role][0]!] || columns[role][0]! + 1)).join(', ');
  if (!list) return [];
  return [
    {
      zh: `金额列是推断的（${list}）；如不对，请指定金额列。`,
      en: `The column of the amount was inferred (${list}). If that is wrong, name the right column.`,
    },
  ];
}

function settleTexts(rows: Cell[][], header: Header): void {
  const { columns, index } = header;
  // "Valuta" is the value date in German, and the currency in Dutch and Swedish.
  const top = rows.slice(index + 1, index + 10);
  columns.currency = columns.currency.filter(
    (at) => !columns.date.includes(at) || !top.some((row) => looksLikeDate(textOf(row[at]))),
  );
  columns.date = columns.date.filter((at, rank) => rank === 0 || !columns.currency.includes(at));
  if (columns.party.length + columns.description.length + columns.note.length > 0) return;
  columns.description = columnsOfWords(rows, header);
}

/** Of columns with equal claims to the money, an empty one yields. Between full ones, the user must choose. */
function settleTies(rows: Cell[][], { index, columns, names, ranks }: Header): void {
  for (const role of MONEY) {
    const tied = columns[role].filter((_, rank) => ranks[role][rank] === ranks[role][0]);
    if (tied.length < 2) continue;
    const [best, next] = tied.filter((at) => rows.some((row, line) => line > index && /[1-9]/.test(textOf(row[at]))));
    if (best === undefined) continue;
    columns[role] = [best];
    if (next === undefined) continue;
    const numbers = [best + 1, next + 1].map(String);
    const both = [best, next].map((at) => `${at + 1}=${shown(names[at])}`).join(', ');
    throw ambiguous(
      `有两列都像金额：${both}。请指定${MONEY_IN_CHINESE[role]}列的列号。`,
      `Two columns may hold the amount: ${both}. Give the number of the right ${role} column.`,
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
    `找不到日期列和金额列。读到的列是：${cells}。请按列名或列号指定日期列和金额列（或支出列、收入列）；如果是乱码，请指定文字编码，如 gbk。`,
    `No date and amount columns were found among ${cells}. Give the name or number of the date column and the amount column (or debit and credit). If the text is garbled, name its encoding, such as gbk or utf-16le.`,
    'columns',
    widest.map((text) => text.slice(0, 40)),
  );
}
