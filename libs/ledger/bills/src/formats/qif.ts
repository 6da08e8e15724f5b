import type { AccountKind } from '#ledger/api';
import { DECIMAL_MARKS } from '../bill.js';
import { readFigure, toDecimal } from '../cells/number.js';
import type { Layout } from '../layouts/layout.js';
import { MAX_ROWS } from '../limits.js';
import { tooManyRows, unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { type Fields, type Statement, type StatementRow, sumOf, toSheet } from './statement.js';

const KINDS = new Map<string, AccountKind>([
  ['bank', 'bank'],
  ['cash', 'cash'],
  ['ccard', 'card'],
  ['oth a', 'investment'],
  ['oth l', 'loan'],
]);

/** Each account's list shows its own side of a transfer, so a row moves only that account. */
const LAYOUT: Partial<Layout> = {
  rules: [
    { when: { Type: /^Transfer$/ }, type: 'transfer' },
    // What is left under this payee is a share of a payment, whose sign tells its type. See `isOpening`.
    { when: { Payee: /^Opening Balance$/i }, type: 'income' },
  ],
  hasSignedCategories: true,
};

/** A QIF file is lines that each begin with a letter, in records that end with `^`, in sections that begin with `!`. */
export function readQif(text: string): Sheet[] {
  const statements: Statement[] = [];
  const expenseCategories = new Set<string>();
  let [section, account, count] = ['', '', 0];
  let record: string[] = [];
  const endRecord = (): void => {
    if (section === 'account') account = field(record, 'N');
    // A category is one of spending unless it is marked `I`.
    else if (section === 'cat' && !record.includes('I')) expenseCategories.add(field(record, 'N'));
    else if (KINDS.has(section) && record.length > 0) {
      const statement = statements.at(-1)!;
      // An export of one account names it only in its opening balance, as a transfer to itself.
      if (isOpening(record)) statement.account ||= /^\[(.+)\]/.exec(field(record, 'L'))?.[1] ?? '';
      for (const payment of paymentsOf(record, expenseCategories)) {
        if (++count > MAX_ROWS) throw tooManyRows();
        statement.payments.push(payment);
      }
    }
    record = [];
  };
  for (const [written] of text.matchAll(/[^\r\n]+/g)) {
    const line = written.trim();
    if (line.startsWith('^')) endRecord();
    else if (line.startsWith('!')) {
      section = line.replace(/^!(?:type:)?\s*/i, '').toLowerCase();
      if (KINDS.has(section)) statements.push({ account, kind: KINDS.get(section)!, payments: [] });
    } else if (line) record.push(line);
  }
  endRecord();
  if (statements.length > 0) return statements.map((statement) => toSheet('QIF', statement, LAYOUT));
  throw unreadable(
    '这个 QIF 文件里没有银行、现金或信用卡账目。',
    'This QIF file has no list of a bank account, cash or a card.',
  );
}

const field = (lines: string[], letter: string): string =>
  lines
    .find((line) => line.startsWith(letter))
    ?.slice(1)
    .trim() ?? '';

/** A loan's payments may inherit this payee from its first record. They have splits, which an opening balance lacks. */
const isOpening = (record: string[]): boolean => /^Opening Balance$/i.test(field(record, 'P')) && !field(record, '$');

/** A split record gives a row for each share, and one for what the shares leave of its amount. */
function paymentsOf(record: string[], expenseCategories: Set<string>): StatementRow[] {
  // Quicken writes 2026 as '26, and pads with spaces.
  const date = field(record, 'D')
    .replace(/'\s*(\d{1,2})$/, (_, year: string) => `/${2000 + Number(year)}`)
    .replace(/'|(?<=\/) /g, (mark) => (mark === ' ' ? '' : '/'));
  const whole = { date, party: field(record, 'P'), description: field(record, 'M') };
  const total = field(record, 'T') || field(record, 'U');
  const shares: string[][] = [];
  for (const line of record) {
    if (line.startsWith('S')) shares.push([]);
    shares.at(-1)?.push(line);
  }
  if (shares.length === 0 || !shares.every((share) => field(share, '$'))) {
    const filed = filedUnder(field(record, 'L'), total, expenseCategories);
    return [{ ...whole, ...filed, ...(isOpening(record) && { kind: 'Transfer' }) }];
  }
  const rows: StatementRow[] = shares.map((share) => ({
    ...whole,
    description: field(share, 'E') || whole.description,
    ...filedUnder(field(share, 'S'), field(share, '$'), expenseCategories),
  }));
  const rest = restOf(
    total,
    shares.map((share) => field(share, '$')),
  );
  return rest ? [...rows, { ...whole, amount: rest, formerly: { ...rows[0], isShared: true } }] : rows;
}

/** Zero where an amount cannot be read. */
function restOf(total: string, shares: string[]): number {
  const figures = [total, ...shares].map(readFigure);
  const rests = DECIMAL_MARKS.map((mark) => {
    const values = figures.map((figure) => Number(figure && toDecimal(figure, mark)) * (figure?.sign === '-' ? -1 : 1));
    return sumOf(values.map((value, at) => (at === 0 ? value : -value)));
  }).filter(Number.isFinite);
  return rests.includes(0) ? 0 : (rests[0] ?? 0);
}

/** `Food:Groceries/Holiday` is a category within another, and a tag. `[Savings]` is a transfer. */
function filedUnder(text: string, amount: string, expenseCategories: Set<string>): Fields {
  const [category = '', tags] = text.split('/');
  if (category.startsWith('[')) return { amount, kind: 'Transfer', tags };
  const isRefund = category !== '' && expenseCategories.has(category) && readFigure(amount)?.sign !== '-';
  return { amount, kind: isRefund ? 'Refund' : '', category: category.split(':').at(-1), tags };
}
