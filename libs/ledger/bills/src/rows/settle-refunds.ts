import type { Skip, Wording } from '../bill.js';
import type { Table } from '../table/table.js';
import { intactId } from '../identity.js';
import { someRows } from '../refusal.js';
import { notPaid, type Classified } from './classify.js';
import { UNDONE } from './phrases.js';

/** A refund that shows only in its purchase's own row. */
export interface ImpliedRefund {
  purchase: Classified;
  amountMinor: number;
  date: string;
}

export interface RefundColumn {
  amountMinor(payment: Classified): number;
  date(payment: Classified): string;
}

/**
 * Wallets show a refund twice: as a row, and in the status of its purchase. The row is what counts.
 * This settles the purchases whose meaning depends on whether that row is there.
 */
export function settleRefunds(
  table: Table,
  payments: Classified[],
  column: RefundColumn,
  skipped: Skip[],
  warnings: Wording[],
): { kept: Classified[]; implied: ImpliedRefund[] } {
  const refunds = new Refunds(table, payments);
  const lastDay = lastDayOf(table, payments);
  const kept: Classified[] = [];
  const implied: ImpliedRefund[] = [];
  const awaitingRefund: number[] = [];
  for (const payment of payments) {
    const { status, row } = payment;
    const isClosed = status.includes('关闭');
    const statedMinor = column.amountMinor(payment);
    if (payment.type === 'transfer' && !isClosed && statedMinor === 0) {
      // What was never counted as spending takes nothing off it when it comes back.
      for (const refund of refunds.takeByNumber(payment)) refund.type = 'transfer';
    } else if (payment.type !== 'refund' && (isClosed || statedMinor > 0 || UNDONE.test(status))) {
      const rowsMinor = payment.isIncoming ? 0 : refunds.takeMinor(payment, statedMinor);
      const wasPaid = rowsMinor > 0 || statedMinor > 0;
      if (!wasPaid && (status === '对方已退还' || (isClosed && !wasPaidThenClosed(table, payment)))) {
        skipped.push(notPaid(row, status));
        continue;
      }
      if (!payment.isIncoming) {
        payment.type = 'expense';
        const date = column.date(payment);
        // A refund after the bill's last day has its row in the next bill.
        if (statedMinor > rowsMinor && date <= lastDay)
          implied.push({ purchase: payment, amountMinor: statedMinor - rowsMinor, date });
        else if (rowsMinor === 0) awaitingRefund.push(row);
      }
    }
    kept.push(payment);
  }
  refunds.namePurchases();
  if (awaitingRefund.length > 0) {
    const rows = someRows(awaitingRefund);
    warnings.push({
      zh: `第 ${rows} 行已退款或已关闭，但退款记录不在这份账单里；导入退款当天的账单后才会抵扣。如果钱并未付出，请删除这条记录。`,
      en: `Row ${rows} is marked refunded or closed, but the refund is not in this bill. It counts once the bill of that day is imported. If the money never left, delete the entry.`,
    });
  }
  return { kept, implied };
}

/** Alipay's app closes an order that was refunded in full, and keeps it as spending, with the means that paid it. */
function wasPaidThenClosed(table: Table, { type, line }: Classified): boolean {
  const hasMeans = !table.has('means') || table.text(line, 'means') !== '';
  return table.kind === 'alipay' && type === 'expense' && hasMeans && !table.has('refunded');
}

function lastDayOf(table: Table, payments: Classified[]): string {
  const stated = /终止(?:日期|时间)\W{1,3}(\d{4}-\d\d-\d\d)/.exec(table.notes)?.[1] ?? '9999';
  return payments.reduce((last, { date }) => (date > last ? date : last), stated);
}

/** The file's refund rows. Each is given to one purchase. */
class Refunds {
  private readonly byClue = new Map<string, Classified[]>();
  private readonly all: Classified[];
  private readonly taken = new Set<Classified>();

  constructor(
    private readonly table: Table,
    payments: Classified[],
  ) {
    this.all = payments.filter(({ type }) => type === 'refund');
    for (const refund of this.all) {
      for (const clue of [...this.numbers(refund), goods(refund), sum(refund), `party ${refund.party}`]) {
        if (!this.byClue.get(clue)?.push(refund)) this.byClue.set(clue, [refund]);
      }
    }
  }

  /** So that the ledger can see what became of each in an earlier bill. WeChat's refunds do not tell. */
  namePurchases(): void {
    if (!this.table.has('order') || this.table.kind === 'wechat') return;
    for (const refund of this.all) {
      const id = this.idOf(refund);
      refund.purchase = id ? { id, isInBill: this.taken.has(refund) } : undefined;
    }
  }

  takeByNumber(purchase: Classified): Classified[] {
    if (this.byClue.size === 0) return [];
    return this.numbers(purchase).flatMap((clue) => this.take(clue, purchase, purchase.amountMinor));
  }

  /** WeChat gives a refund a number of its own, and spreadsheets spoil numbers, so weaker clues follow. */
  takeMinor(purchase: Classified, statedMinor: number): number {
    let found = this.takeByNumber(purchase);
    const clues = [goods(purchase)];
    if (this.table.kind !== 'alipay' && !purchase.figure.refunded) clues.push(sum(purchase), `party ${purchase.party}`);
    for (const clue of clues) {
      if (found.length === 0) found = this.take(clue, purchase, statedMinor || purchase.amountMinor);
    }
    return found.reduce((total, { amountMinor }) => total + amountMinor, 0);
  }

  private take(clue: string, purchase: Classified, atMostMinor: number): Classified[] {
    const found: Classified[] = [];
    let leftMinor = atMostMinor;
    for (const refund of this.byClue.get(clue) ?? []) {
      if (this.taken.has(refund) || refund.date < purchase.date || refund.amountMinor > leftMinor) continue;
      this.taken.add(refund);
      found.push(refund);
      leftMinor -= refund.amountMinor;
      if (leftMinor === 0) break;
    }
    return found;
  }

  /** Alipay numbers a refund as its purchase with a suffix, and repeats the merchant's order number. */
  private numbers(payment: Classified): string[] {
    const [id, order] = [this.idOf(payment), intactId(this.table.text(payment.line, 'order'))];
    return [id && `id ${id}`, order && `order ${order}`].filter((clue) => clue !== undefined);
  }

  private idOf({ line }: Classified): string | undefined {
    return intactId(this.table.text(line, 'id').split(/[_*]/)[0]!);
  }
}

const goods = ({ party, description }: Classified): string => `goods ${party} ${description.replace(/^退款-/, '')}`;
const sum = ({ amountMinor }: Classified): string => `sum ${amountMinor}`;
