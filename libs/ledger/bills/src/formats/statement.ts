import type { AccountKind } from '#ledger/api';
import type { Layout } from '../layouts/layout.js';
import type { Cell, Sheet, StatedBalances } from '../table/sheet.js';

const HEADINGS = {
  date: 'Date',
  amount: 'Amount',
  currency: 'Currency',
  party: 'Payee',
  description: 'Description',
  kind: 'Type',
  status: 'Status',
  id: 'Transaction ID',
  category: 'Category',
  tags: 'Tags',
};

/** A payment's fields. `amount` is above zero for money that came in. */
export type Fields = Partial<Record<keyof typeof HEADINGS, Cell>>;

export interface Statement {
  account: string;
  kind: AccountKind;
  payments: Fields[];
  balances?: StatedBalances;
}

/** Lays a statement out as a sheet, so that every format's rows are read by the same rules. */
export function toSheet(
  format: string,
  { account, kind, payments, balances }: Statement,
  more: Partial<Layout> = {},
): Sheet {
  const fields = Object.keys(HEADINGS) as (keyof Fields)[];
  return {
    name: account,
    rows: [Object.values(HEADINGS), ...payments.map((payment) => fields.map((field) => payment[field] ?? ''))],
    balances,
    layout: {
      name: { zh: format, en: format },
      source: format.toLowerCase(),
      headings: [],
      columns: { tags: [HEADINGS.tags] },
      account: { name: account, kind },
      positiveIs: 'income',
      ...more,
    },
  };
}

/** Joins each account's statements, since a file may hold one for every day. */
export function byAccount(statements: (Statement & { currency: string })[]): Statement[] {
  const joined = new Map<string, Statement>();
  const dayOf = ({ balances }: Statement): string => balances?.closingDate ?? '';
  for (const next of statements.toSorted((a, b) => dayOf(a).localeCompare(dayOf(b)))) {
    const key = `${next.account} ${next.currency}`;
    const first = joined.get(key);
    if (!first) joined.set(key, next);
    else {
      for (const payment of next.payments) first.payments.push(payment);
      first.balances = { ...next.balances, opening: first.balances?.opening };
    }
  }
  return [...joined.values()];
}

/** A number as these formats write it, with a point or a comma and no grouping. Other text is kept, to be reported. */
export const toNumber = (text: string): Cell =>
  /^[-+]?(?:\d+[.,]?\d*|[.,]\d+)$/.test(text) ? Number(text.replace(',', '.')) : text;

export const numberOrNothing = (cell: Cell): number | undefined => (typeof cell === 'number' ? cell : undefined);
