import type { Bill, BillRow, ReadOptions, Skip, Wording } from './bill.js';
import { readMoment } from './cells/date.js';
import { minorIn } from './cells/number.js';
import { checkBalances } from './checks/balances.js';
import { statedBalances } from './checks/stated.js';
import { checkTotals } from './checks/totals.js';
import { intactId } from './identity.js';
import { unreadable } from './refusal.js';
import { balanceRowsAmong } from './rows/balance-rows.js';
import { type Classified, classify, onlyPaid } from './rows/classify.js';
import { directionsOf } from './rows/directions.js';
import { evidenceOf } from './rows/evidence.js';
import { markFunding } from './rows/funding.js';
import { joinHalves } from './rows/join-halves.js';
import { NamedAccounts } from './rows/named-accounts.js';
import { ownAccounts, toOwnRow } from './rows/own-export.js';
import { notAPayment, readPayments } from './rows/read-payments.js';
import { settleRefunds, type RefundColumn } from './rows/settle-refunds.js';
import { RowWriter } from './rows/to-row.js';
import { warningsOf } from './rows/warnings.js';
import type { Table } from './table/table.js';

export type TableRead = Pick<Bill, 'rows' | 'skipped' | 'checks' | 'withdrawn' | 'accounts' | 'warnings'>;

/** Each row of a table is either read or skipped with a reason. */
export function readTable(table: Table, options: ReadOptions): TableRead {
  const skipped: Skip[] = [];
  const warnings: Wording[] = [...(table.sheet.warnings ?? [])];
  const read = readPayments(table, options, skipped, warnings);
  const { decimalMark: mark, dates } = read;
  const listed = onlyPaid(table, read.payments, skipped);
  const stated = statedBalances(table, read, (listed[0]?.charged ?? listed[0])?.currency ?? options.userCurrency);
  const balanceRows = table.kind === 'bank' && !table.layout?.family ? balanceRowsAmong(listed, stated) : undefined;
  const paid = listed.filter((payment) => !balanceRows?.has(payment));
  for (const { row } of balanceRows ?? []) skipped.push(notAPayment(row));

  const evidence = evidenceOf(table, paid, options, stated.openingMinor);
  const directions = directionsOf(evidence, options, warnings);
  evidence.isCard ||= !evidence.isKindKnown && Boolean(directions.spendingIsPositive) && !table.has('balance');
  const accounts = new NamedAccounts(table, paid, evidence.isCard);
  const classified = classify(evidence, directions, accounts, skipped);
  if (table.layout?.listsFunding) markFunding(classified);

  const fees = table.layout?.fee ?? (evidence.steps && (evidence.steps.withFees ? 'added' : 'included'));
  const feeOf = ({ feeMinor }: Classified): number =>
    fees !== 'added' ? 0 : table.layout?.fee ? feeMinor : Math.abs(feeMinor);
  const isWithheld = ({ type, feeMinor }: Classified): boolean =>
    fees === 'withheld' && type === 'transfer' && feeMinor !== 0;
  const flowOf = (payment: Classified): number =>
    (payment.isIncoming ? 1 : -1) * (payment.charged ?? payment).amountMinor - feeOf(payment);
  const checks = [
    ...checkBalances(table, classified, accounts.own, stated, flowOf),
    ...checkTotals(table, read.payments, classified, mark),
  ];

  const refundColumn: RefundColumn = {
    amountMinor: ({ line, figure, currency, amountMinor }) =>
      Math.min(amountMinor, minorIn(figure.refunded ?? table.cell(line, 'refunded'), mark, currency) ?? 0),
    date: ({ line, date }) => readMoment(table.text(line, 'changed'), dates)?.date ?? date,
  };
  const { kept, implied } = settleRefunds(table, joinHalves(classified, skipped), refundColumn, skipped, warnings);
  const writer = new RowWriter(table, kept, mark, { own: accounts.own, wereMisread: directions.wereMisread });
  const rows: BillRow[] = [];
  for (const payment of kept) {
    const plain = writer.row(payment);
    const row = table.kind === 'tallyline' ? toOwnRow(table, payment.line, plain, read) : plain;
    if ('reason' in row) skipped.push(row);
    else rows.push(row);
    if (feeOf(payment) !== 0) rows.push(writer.fee(payment, feeOf(payment)));
    if (isWithheld(payment)) rows.push(writer.fee({ ...payment, account: receiverOf(payment) }, payment.feeMinor));
  }
  for (const refund of implied) rows.push(writer.impliedRefund(refund));

  const exported = ownAccounts(table, read, skipped);

  skipped.sort((a, b) => a.row - b.row);
  refuseIfMisread(rows.length, skipped);
  const withheld = kept.filter(isWithheld);
  const uncounted = fees === 'withheld' ? kept.filter((payment) => !isWithheld(payment)) : fees ? [] : paid;
  warnings.push(...warningsOf(table, paid, { withheld, uncounted }));
  const withdrawn = (table.sheet.withdrawnIds ?? [])
    .flatMap((id) => intactId(id) ?? [])
    .map((id) => ({ part: table.part, source: table.source, id, account: accounts.own }));
  return { rows, skipped, checks, withdrawn, accounts: exported, warnings };
}

const receiverOf = ({ isIncoming, account, other }: Classified): Classified['account'] =>
  isIncoming ? account : other;

/** When most rows cannot be read, the few that can are likely misread too. */
function refuseIfMisread(readCount: number, skipped: Skip[]): void {
  const faults = skipped.filter(({ code }) => code === 'unreadable');
  const [first] = faults;
  if (!first || faults.length <= readCount) return;
  throw unreadable(
    `有 ${faults.length} 行无法读取，没有导入。如第 ${first.row} 行：${first.reason.zh}。如果列认错了，请指定正确的列；如果是乱码，请指定文字编码。`,
    `Most rows cannot be read, so none was imported. Row ${first.row}: ${first.reason.en}. If a column was mistaken, name the right one. If text is garbled, name its encoding.`,
    'columns',
  );
}
