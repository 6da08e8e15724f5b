import type { AccountKind } from '#ledger/api';
import type { BillRow, DecimalMark, NamedAccount, Skip } from '../bill.js';
import { currencyNamed } from '../cells/currency.js';
import { minorIn } from '../cells/number.js';
import { EXPORT_COLUMNS, type ExportColumn, parseList } from '../export-columns.js';
import { unguard } from '../formula-guard.js';
import { intactId } from '../identity.js';
import { MAX_REMARK_LENGTH, MAX_TITLE_LENGTH } from '../limits.js';
import { skip } from '../refusal.js';
import type { Line } from '../table/columns.js';
import type { Cell } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { kindByName } from './named-accounts.js';
import { cut } from './to-row.js';

const KINDS: AccountKind[] = ['cash', 'bank', 'card', 'wallet', 'investment', 'loan', 'person'];

/** The ledger's own export is read back to the letter, and a row is the entry whose id it bears. */
export function toOwnRow(table: Table, line: Line, row: BillRow, mark: DecimalMark, isCsv: boolean): BillRow | Skip {
  const cell = (column: ExportColumn): Cell => line.cells[table.placeOf(EXPORT_COLUMNS[column].join('|'))] ?? '';
  const exact = (column: ExportColumn): string => (isCsv ? unguard(String(cell(column))) : String(cell(column)));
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
    tags: parseList(exact('tags'))?.map(([tag = '']) => tag),
    splits,
  };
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
