import { stringify } from 'csv-stringify/sync';
import writeXlsxFile, { type Cell } from 'write-excel-file/node';
import { EXPORT_COLUMNS, type ExportColumn, EXPORTED_ID_PREFIX, guard, writeList } from '#ledger/bills';
import type { ExportFormat } from '#ledger/api';
import { digitsOf, toMajor } from '#ledger/money';
import {
  type ExportAccounts,
  type ExportBalance,
  type ExportLine,
  type ExportRow,
  type ListedAccount,
  listedTerms,
} from './export-row.js';
import { writeBeancount } from './write-beancount.js';

export const EXPORT_FORMATS: ExportFormat[] = ['csv', 'xlsx', 'beancount'];

export interface ExportOptions extends Partial<ExportAccounts> {
  format: ExportFormat;
  isChinese: boolean;
}

const COLUMNS = Object.keys(EXPORT_COLUMNS) as ExportColumn[];
const WIDTHS: Partial<Record<ExportColumn, number>> = {
  type: 10,
  currency: 10,
  title: 40,
  remark: 30,
  id: 30,
  splits: 30,
};
const USUAL_WIDTH = 15;

/** How one format writes each kind of value. */
interface CellWriter<T> {
  text(text: string): T;
  day(date: string): T;
  amount(major: number, digits: number): T;
}

const CSV_CELLS: CellWriter<string> = {
  text: guard,
  day: (date) => date,
  amount: (major, digits) => major.toFixed(digits),
};

const XLSX_CELLS: CellWriter<Cell> = {
  text: (text) => (text ? { type: String, value: escapeForXlsx(text), format: '@' } : null),
  day: (date) => ({ type: Date, value: new Date(date), format: 'yyyy-mm-dd' }),
  amount: (value, digits) => ({ type: Number, value, format: `#,##${(0).toFixed(digits)}` }),
};

export async function writeExport(
  rows: ExportRow[],
  { format, isChinese, accounts = [], balances = [] }: ExportOptions,
): Promise<Buffer> {
  if (format === 'beancount') return Buffer.from(writeBeancount(rows, { accounts, balances }));
  const toCells = <T>(writer: CellWriter<T>): T[][] => [
    COLUMNS.map((column) => writer.text(EXPORT_COLUMNS[column][isChinese ? 0 : 1])),
    ...rows.map((row) => entryCells(row, writer)),
    ...accountRows(rows, { accounts, balances }).map((row) => accountCells(row, isChinese, writer)),
  ];
  if (format === 'csv') {
    // Excel takes a file without a byte-order mark for the system's legacy encoding.
    const options = { bom: true, record_delimiter: '\r\n', quoted_match: /[\r\n;\t]|^\s/ };
    return Buffer.from(stringify(toCells(CSV_CELLS), options));
  }
  return writeXlsxFile(toCells(XLSX_CELLS), {
    sheet: 'Tallyline',
    columns: COLUMNS.map((column) => ({ width: WIDTHS[column] ?? USUAL_WIDTH })),
    stickyRowsCount: 1,
  }).toBuffer();
}

function entryCells<T>(row: ExportRow, { text, day, amount }: CellWriter<T>): T[] {
  const money = (minor: number, currency: string): T => amount(toMajor(Math.abs(minor), currency), digitsOf(currency));
  const side = ({ account, chargedMinor }: Partial<ExportLine> = {}): T[] => [
    text(account?.name ?? ''),
    text(account?.kind ?? ''),
    chargedMinor ? money(chargedMinor, account!.currency) : text(''),
    text(chargedMinor ? account!.currency : ''),
  ];
  const [own, other] = [row.lines[0], row.type === 'transfer' ? row.lines[1] : undefined];
  return [
    day(row.date),
    ...[row.typeName, row.category].map(text),
    money(row.amountMinor, row.currency),
    ...[row.currency, row.title, row.remark, EXPORTED_ID_PREFIX + row.id].map(text),
    ...side(own),
    ...side(other),
    ...[splitsOf(row), writeList(row.tags.map((tag) => [tag])), row.author, row.firstId ?? ''].map(text),
    ...[own, other].map((line) => (line?.date ? day(line.date) : text(''))),
    ...['', ''].map(text),
  ];
}

interface AccountRow {
  account: ListedAccount;
  balance?: ExportBalance;
}

/** A row for each stated balance, and one for any other account that the entries do not describe in full. */
function accountRows(rows: ExportRow[], { accounts, balances }: ExportAccounts): AccountRow[] {
  const used = new Set<string | undefined>();
  for (const { lines } of rows) for (const { account } of lines) used.add(account?.name);
  const stated = new Map(accounts.map(({ name }): [string, ExportBalance[]] => [name, []]));
  for (const balance of balances) stated.get(balance.account.name)?.push(balance);
  return accounts.flatMap((account) => {
    const its = stated.get(account.name)!.map((balance) => ({ account, balance }));
    return its.length > 0 || (used.has(account.name) && !detailsOf(account)) ? its : { account };
  });
}

/** Its amount stays empty, so that a sum of that column is a sum of entries. */
function accountCells<T>(
  { account, balance }: AccountRow,
  isChinese: boolean,
  { text, day, amount }: CellWriter<T>,
): T[] {
  const { name, kind, currency } = account;
  const cells: Partial<Record<ExportColumn, T>> = {
    date: balance && day(balance.date),
    type: text((balance ? ['余额', 'Balance'] : ['账户', 'Account'])[isChinese ? 0 : 1]!),
    currency: text(currency),
    account: text(name),
    accountKind: text(kind),
    statedBalance: balance && amount(toMajor(balance.amountMinor, currency), digitsOf(currency)),
    accountDetails: text(detailsOf(account)),
  };
  return COLUMNS.map((column) => cells[column] ?? text(''));
}

function detailsOf(account: ListedAccount): string {
  const { last4, aliases, archived } = account;
  return writeList([
    ...(last4 ? [['last4', last4]] : []),
    ...aliases.map((alias) => ['alias', alias]),
    ...(archived ? [['archived']] : []),
    ...listedTerms(account),
  ]);
}

/** A category's share is its name and amount. An account's adds its kind, and what it was charged in its own currency. */
function splitsOf({ type, currency, lines: [, ...shares] }: ExportRow): string {
  if (type === 'transfer' || (shares.length === 1 && shares[0]!.category)) return '';
  const major = (minor: number, of: string): string => toMajor(Math.abs(minor), of).toFixed(digitsOf(of));
  return writeList(
    shares.map(({ account, category, amountMinor, chargedMinor }) => [
      account?.name ?? category!,
      major(amountMinor, currency),
      ...(account ? [account.kind] : []),
      ...(chargedMinor ? [major(chargedMinor, account!.currency), account!.currency] : []),
    ]),
  );
}

/** XLSX writes what XML cannot hold as `_x000D_`, so text that looks like such an escape is escaped too. */
const escapeForXlsx = (text: string): string =>
  text.replace(
    /_(?=x[0-9a-f]{4})|(?![\t\n])[\p{Cc}\ufdd0-\ufdef\ufffd-\uffff]/giu,
    (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
