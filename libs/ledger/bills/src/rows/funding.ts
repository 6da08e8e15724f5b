import type { Classified } from './classify.js';

/**
 * A wallet whose balance is too low takes the money for a purchase from a card in the same second, and sends a refund
 * back the same way. Such a row moves the holder's own money, whatever it is called.
 */
export function markFunding(payments: Classified[]): void {
  const byMoment = new Map<string, Classified[]>();
  for (const payment of payments) {
    const moment = `${payment.date} ${payment.time}`;
    if (payment.time && !byMoment.get(moment)?.push(payment)) byMoment.set(moment, [payment]);
  }
  for (const together of byMoment.values()) {
    if (together.length > MAX_ROWS_OF_A_PURCHASE) continue;
    const isRefund = together.some(({ type }) => type === 'refund');
    if (!isRefund && !together.some(({ type }) => type === 'expense')) continue;
    for (const payment of together.filter(({ type }) => type === (isRefund ? 'expense' : 'income'))) {
      const isCovered = ({ isIncoming, currency, amountMinor }: Classified): boolean =>
        isIncoming !== payment.isIncoming && currency === payment.currency && amountMinor >= payment.amountMinor;
      if (together.some(isCovered)) payment.type = 'transfer';
    }
  }
}

/** The purchase, its funding from two sources, and both sides of a conversion. */
const MAX_ROWS_OF_A_PURCHASE = 5;
