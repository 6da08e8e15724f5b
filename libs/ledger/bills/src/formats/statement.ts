import type { AccountKind } from '#ledger/api';
import type { Layout } from '../layouts/layout.js';
import type { Cell, Extras, Sheet } from '../table/sheet.js';

const HEADINGS = {
  date: 'Date',
  amount: 'Amount',
  currency: 'Currency',
  party: 'Payee',
  partyNumber: 'Counterparty account',
  description: 'Description',
  kind: 'Type',
  status: 'Status',
  id: 'Transaction ID',
  category: 'Category',
  tags: 'Tags',
};
const FIELDS = Object.keys(HEADINGS) as (keyof Fields)[];

/** A payment's fields. `amount` is above zero for money that came in. */
export type Fields = Partial<Record<keyof typeof HEADINGS, Cell>>;

export interface StatementRow extends Fields, Pick<Extras, 'charged'> {
  /** The fields that version 0.2 read differently. */
  formerly?: Fields & { isShared?: true };
}

export interface Statement extends Pick<Sheet, 'balances' | 'period' | 'withdrawnIds' | 'warnings'> {
  account: string;
  kind: AccountKind;
  payments: StatementRow[];
}

const cellsOf = (fields: Fields): Cell[] => FIELDS.map((field) => fields[field] ?? '');

/** Lays a statement out as a sheet, so that every format's rows are read by the same rules. */
export function toSheet(format: string, statement: Statement, more: Partial<Layout> = {}): Sheet {
  const { account, kind, payments, balances, period, withdrawnIds, warnings } = statement;
  const extras = new Map<Cell[], Extras>();
  const rows = payments.map((payment) => {
    const { charged, formerly } = payment;
    const cells = cellsOf(payment);
    const former = formerly && { cells: cellsOf({ ...payment, ...formerly }), isShared: formerly.isShared };
    if (charged ?? former) extras.set(cells, { charged, former });
    return cells;
  });
  const layout: Layout = {
    name: { zh: format, en: format },
    source: format.toLowerCase(),
    headings: [],
    columns: { tags: [HEADINGS.tags] },
    account: { name: account, kind },
    positiveIs: 'income',
    ...more,
  };
  const sheet = { name: account, rows: [Object.values(HEADINGS), ...rows], layout };
  return { ...sheet, extras, balances, period, withdrawnIds, warnings };
}

/** Joins each account's statements, since a file may hold one for every day. */
export function byAccount(statements: Statement[]): Statement[] {
  const joined = new Map<string, Statement>();
  const dayOf = ({ balances }: Statement): string => balances?.closingDate ?? '';
  for (const next of statements.toSorted((a, b) => dayOf(a).localeCompare(dayOf(b)))) {
    const key = `${next.account} ${next.balances?.currency}`;
    const first = joined.get(key);
    if (!first) joined.set(key, next);
    else {
      for (const payment of next.payments) first.payments.push(payment);
      for (const id of next.withdrawnIds ?? []) (first.withdrawnIds ??= []).push(id);
      first.balances = { ...next.balances, opening: first.balances?.opening };
      first.period = first.period && next.period && { first: first.period.first, last: next.period.last };
    }
  }
  return [...joined.values()];
}

/** A number as these formats write it, with a point or a comma and no grouping. Other text is kept, to be reported. */
export const toNumber = (text: string): Cell =>
  /^[-+]?(?:\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(',', '.')) : text;

export const numberOrNothing = (cell: Cell): number | undefined => (typeof cell === 'number' ? cell : undefined);

/** A sum without the noise of floats. No currency has more than four decimals. */
export const sumOf = (amounts: number[]): number => Number(amounts.reduce((sum, one) => sum + one, 0).toFixed(4));
