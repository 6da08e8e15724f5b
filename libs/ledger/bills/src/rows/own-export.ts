import type { AccountKind } from '#ledger/api';
import {
  type BillRow,
  DECIMAL_MARKS,
  type DecimalMark,
  type ExportedAccount,
  type NamedAccount,
  type Skip,
} from '../bill.js';
import { currencyNamed } from '../cells/currency.js';
import { readMoment } from '../cells/date.js';
import { minorIn } from '../cells/number.js';
import { EXPORT_COLUMNS, type ExportColumn, parseList } from '../export-columns.js';
import { unguard } from '../formula-guard.js';
import { intactId } from '../identity.js';
import { MAX_REMARK_LENGTH, MAX_TITLE_LENGTH } from '../limits.js';
import { skip } from '../refusal.js';
import type { Line } from '../table/columns.js';
import { type Cell, textOf } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { kindByName } from './named-accounts.js';
import type { Payments } from './read-payments.js';
import { cut } from './to-row.js';

const KINDS: AccountKind[] = ['cash', 'bank', 'card', 'wallet', 'investment', 'loan', 'person'];

/** The ledger's own export is read back to the letter, and a row is the entry whose id it bears. */
export function toOwnRow(
  table: Table,
  line: Line,
  row: BillRow,
  { decimalMark: mark, dates }: Payments,
): BillRow | Skip {
  const { cell, exact } = cellsOf(table, line);
  const side = (which: 'account' | 'toAccount'): NamedAccount | undefined => {
    const charged = chargedIn(cell(`${which}Amount`), exact(`${which}Currency`), mark, row);
    return accountNamed(exact(which), exact(`${which}Kind`), charged);
  };
  const splits = splitsIn(exact('splits'), row);
  if (splits === null) {
    return skip(
      row.row,
      'unreadable',
      '拆分的各份无法读取，或加起来不等于金额',
      'Its splits cannot be read, or do not add up to its amount',
    );
  }
  const { id } = row.identity;
  return {
    ...row,
    title: cut(exact('title'), MAX_TITLE_LENGTH) || row.title,
    remark: cut(exact('remark'), MAX_REMARK_LENGTH),
    merchant: '',
    category: exact('category').trim(),
    identity: id ? { key: id, party: '', text: '' } : row.identity,
    firstId: intactId(exact('firstId').trim()),
    account: side('account') ?? (row.type === 'transfer' && side('toAccount') ? undefined : row.account),
    other: row.type === 'transfer' ? side('toAccount') : undefined,
    otherBookedOn: readMoment(textOf(cell('arrivedOn')), dates)?.date,
    tags: parseList(exact('tags'))?.map(([tag = '']) => tag),
    splits,
  };
}

/** The accounts that an export lists below its entries, with their stated balances. */
export function ownAccounts(table: Table, { decimalMark, dates }: Payments, skipped: Skip[]): ExportedAccount[] {
  const accounts = new Map<string, ExportedAccount>();
  for (const line of table.accountLines) {
    const { cell, exact } = cellsOf(table, line);
    const account = accountNamed(exact('account'), exact('accountKind').trim(), undefined);
    const currency = currencyNamed(exact('currency').trim());
    const date = readMoment(table.dateText(line), dates)?.date;
    const written = cell('statedBalance');
    // In a file with no entries, no amount has shown the decimal mark.
    const marks = [decimalMark, ...DECIMAL_MARKS];
    const [amountMinor] = marks.flatMap((mark) => (currency ? (minorIn(written, mark, currency) ?? []) : []));
    if (!account || !currency || (textOf(written) && (!date || amountMinor === undefined))) {
      skipped.push(skip(line.row, 'unreadable', '账户或余额无法读取', 'Its account or balance cannot be read'));
      continue;
    }
    const details = parseList(exact('accountDetails')) ?? [];
    const detail = (name: string): string[] => details.flatMap(([key, value = '']) => (key === name ? value : []));
    const numberOf = (name: string): number | undefined => Number(detail(name)[0]) || undefined;
    const isArchived = detail('archived').length > 0 || undefined;
    const known = accounts.get(account.name);
    const listed = known ?? {
      account,
      currency,
      last4: detail('last4')[0],
      aliases: detail('alias'),
      isArchived,
      statementDay: numberOf('statementDay'),
      dueDay: numberOf('dueDay'),
      rate: numberOf('rate'),
      balances: [],
    };
    accounts.set(account.name, listed);
    if (date && amountMinor !== undefined) listed.balances.push({ date, amountMinor });
  }
  return [...accounts.values()];
}

interface Cells {
  cell(column: ExportColumn): Cell;
  /** Text as it was exported. */
  exact(column: ExportColumn): string;
}

function cellsOf(table: Table, line: Line): Cells {
  const cell = (column: ExportColumn): Cell => line.cells[table.placeOf(EXPORT_COLUMNS[column].join('|'))] ?? '';
  return { cell, exact: (column) => (table.sheet.isWorkbook ? String(cell(column)) : unguard(String(cell(column)))) };
}

function chargedIn(amount: Cell, code: string, mark: DecimalMark, row: BillRow): NamedAccount['charged'] {
  const currency = currencyNamed(code.trim());
  const amountMinor = currency && currency !== row.currency && minorIn(amount, mark, currency);
  return amountMinor ? { currency, amountMinor: Math.abs(amountMinor) } : undefined;
}

function accountNamed(written: string, kind: string, charged: NamedAccount['charged']): NamedAccount | undefined {
  const name = written.trim();
  return name
    ? { name, kind: KINDS.find((known) => known === kind) ?? kindByName(name), isExact: true, charged }
    : undefined;
}

/** Null where they are spoiled. */
function splitsIn(text: string, row: BillRow): BillRow['splits'] | null {
  const { amountMinor, currency } = row;
  if (!text.trim()) return undefined;
  const splits = parseList(text)?.map(([name = '', amount = '', kind, charged = '', code = '']) => ({
    amountMinor: minorIn(amount, 'point', currency) ?? 0,
    ...(kind ? { account: accountNamed(name, kind, chargedIn(charged, code, 'point', row)) } : { category: name }),
  }));
  const addsUp = splits?.reduce((sum, share) => sum + share.amountMinor, 0) === amountMinor;
  return addsUp && splits.every((share) => share.amountMinor > 0) ? splits : null;
}
