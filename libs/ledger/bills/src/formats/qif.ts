import type { AccountKind } from '#ledger/api';
import type { Layout } from '../layouts/layout.js';
import { MAX_ROWS } from '../limits.js';
import { tooManyRows, unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { type Fields, type Statement, toSheet } from './statement.js';

const KINDS = new Map<string, AccountKind>([
  ['bank', 'bank'],
  ['cash', 'cash'],
  ['ccard', 'card'],
  ['oth a', 'investment'],
  ['oth l', 'loan'],
]);

/**
 * Each account's list shows its own side of a transfer, so a row moves only that account.
 * Quicken writes an opening balance as a transfer too.
 */
const RULES: Layout['rules'] = [
  { when: { Type: /^Transfer$/ }, type: 'transfer' },
  { when: { Payee: /^Opening Balance$/i }, type: 'transfer' },
];

/** A QIF file is lines that each begin with a letter, in records that end with `^`, in sections that begin with `!`. */
export function readQif(text: string): Sheet[] {
  const statements: Statement[] = [];
  let [section, account, count] = ['', '', 0];
  let record: string[] = [];
  const endRecord = (): void => {
    if (section === 'account') account = field(record, 'N');
    else if (KINDS.has(section) && record.length > 0) {
      for (const payment of paymentsOf(record)) {
        if (++count > MAX_ROWS) throw tooManyRows();
        statements.at(-1)!.payments.push(payment);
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
  if (statements.length > 0) return statements.map((statement) => toSheet('QIF', statement, { rules: RULES }));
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

/** A split record gives a row for each share. */
function paymentsOf(record: string[]): Fields[] {
  // Quicken writes 2026 as '26, and pads with spaces.
  const date = field(record, 'D')
    .replace(/'\s*(\d{1,2})$/, (_, year: string) => `/${2000 + Number(year)}`)
    .replace(/'|(?<=\/) /g, (mark) => (mark === ' ' ? '' : '/'));
  const whole = { date, party: field(record, 'P'), description: field(record, 'M') };
  const shares: string[][] = [];
  for (const line of record) {
    if (line.startsWith('S')) shares.push([]);
    shares.at(-1)?.push(line);
  }
  if (shares.length === 0 || !shares.every((share) => field(share, '$'))) {
    return [{ ...whole, amount: field(record, 'T') || field(record, 'U'), ...filedUnder(field(record, 'L')) }];
  }
  return shares.map((share) => ({
    ...whole,
    description: field(share, 'E') || whole.description,
    amount: field(share, '$'),
    ...filedUnder(field(share, 'S')),
  }));
}

/** `Food:Groceries/Holiday` is a category within another, and a tag. `[Savings]` is a transfer. */
function filedUnder(text: string): Fields {
  const [category = '', tags] = text.split('/');
  return category.startsWith('[') ? { kind: 'Transfer', tags } : { category: category.split(':').at(-1), tags };
}
