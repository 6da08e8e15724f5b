import type { Check, DecimalMark } from '../bill.js';
import { minorIn } from '../cells/number.js';
import type { Classified } from '../rows/classify.js';
import type { Payment } from '../rows/read-payments.js';
import type { Table } from '../table/table.js';

/** As wallets sum up above their rows: "支出：23笔 1175.68元". */
const WALLET_TOTAL = /^(收入|支出)[:：]\s*\d+笔(?:\([^)]*\))?[\s,，]*([\d,]+\.?\d*)元/gm;

/** The rows against the bill's own sums. One check tells of them all: the first that disagrees, if any does. */
export function checkTotals(table: Table, all: Payment[], paid: Classified[], mark: DecimalMark): Check[] {
  const currency = all[0]?.currency;
  if (!currency || all.some((payment) => payment.currency !== currency)) return [];
  const sum = <T>(rows: T[], value: (row: T) => number): number => rows.reduce((total, row) => total + value(row), 0);
  const differences: number[] = [];

  const [total, ...subtotals] = table.totals;
  for (const role of total && subtotals.length === 0 ? (['amount', 'debit', 'credit'] as const) : []) {
    const stated = minorIn(table.cell(total!, role), mark, currency);
    const added = sum(all, ({ line }) => minorIn(table.cell(line, role), mark, currency) ?? 0);
    if (stated) differences.push(Math.sign(stated) * (Math.abs(stated) - Math.abs(added)) || 0);
  }

  for (const [, side, written] of table.notes.matchAll(WALLET_TOTAL)) {
    const stated = minorIn(written!, 'point', currency) ?? 0;
    const isOnSide = ({ line }: Payment): boolean => table.text(line, 'direction') === side;
    const [gross, ofPaid] = [all, paid].map((rows) => sum(rows.filter(isOnSide), ({ amountMinor }) => amountMinor));
    const noted = sum(paid.filter(isOnSide), ({ figure }) => minorIn(figure.refunded ?? '', mark, currency) ?? 0);
    const refunds = sum(paid, ({ type, amountMinor }) => (type === 'refund' ? amountMinor : 0));
    // Wallets differ in whether they count unpaid rows, and whether they take refunds off.
    const agrees = [gross, ofPaid, ofPaid! - noted, ofPaid! - refunds].includes(stated);
    differences.push(agrees ? 0 : stated - ofPaid!);
  }
  return differences.length > 0
    ? [{ against: 'totals', part: table.part, currency, differenceMinor: differences.find(Boolean) ?? 0 }]
    : [];
}
