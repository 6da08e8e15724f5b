import { readMoment } from '../cells/date.js';
import { minorIn } from '../cells/number.js';
import { CLOSING_BALANCE, OPENING_BALANCE } from '../rows/phrases.js';
import type { Payments } from '../rows/read-payments.js';
import type { Role } from '../table/column-names.js';
import type { Line } from '../table/columns.js';
import { type Cell, textOf } from '../table/sheet.js';
import type { Table } from '../table/table.js';

/** The balances that a bill states beside its rows, as written. */
export interface Stated {
  openingMinor?: number;
  closingMinor?: number;
  closingDate?: string;
}

/** From the format's own fields, a layout's columns, or rows such as "Opening balance". */
export function statedBalances(table: Table, { balanceLines, decimalMark, dates }: Payments, currency: string): Stated {
  const minor = (cell?: Cell): number | undefined => minorIn(cell ?? '', decimalMark, currency);
  const found = (role: Role, label: RegExp): { date?: string; minor: number }[] =>
    [...balanceLines, ...table.noteLines]
      .flatMap((line, at) => {
        const isLabelled = at < balanceLines.length && line.cells.some((cell) => label.test(textOf(cell)));
        const value = isLabelled ? valueOfRow(table, line, minor) : minor(table.cell(line, role));
        return value === undefined ? [] : { date: readMoment(table.dateText(line), dates)?.date, minor: value };
      })
      .sort((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
  const [opening, closing] = [found('opening', OPENING_BALANCE)[0], found('closing', CLOSING_BALANCE).at(-1)];
  const { balances } = table.sheet;
  if (balances) {
    const closingDate = readMoment(balances.closingDate ?? '', dates)?.date;
    return {
      openingMinor: minor(balances.opening) ?? opening?.minor,
      closingMinor: minor(balances.closing),
      closingDate,
    };
  }
  return { openingMinor: opening?.minor, closingMinor: closing?.minor, closingDate: closing?.date };
}

function valueOfRow(table: Table, line: Line, minor: (cell: Cell) => number | undefined): number | undefined {
  const [balance, amount, credit, debit] = (['balance', 'amount', 'credit', 'debit'] as const).map((role) =>
    minor(table.cell(line, role)),
  );
  return balance ?? amount ?? (debit ? -Math.abs(debit) : credit);
}
