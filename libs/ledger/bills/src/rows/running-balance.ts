import type { Side } from '../cells/number.js';
import type { Payment } from './read-payments.js';

/** What the running balance did at each payment where it moved by just that much. */
export interface Steps {
  /** `in` where the balance, as written, rose. */
  sides: Map<Payment, Side>;
  /** Whether the fees in their own column moved it too. */
  withFees: boolean;
}

/** Both orders that a bill may be in, the one that its dates suggest first. */
export function ordersOf<T extends Payment>(payments: T[]): [T[], T[]] {
  const when = (payment?: Payment): string => `${payment?.date} ${payment?.time ?? ''}`;
  const reversed = payments.toReversed();
  return when(payments[0]) > when(payments.at(-1)) ? [reversed, payments] : [payments, reversed];
}

/** Nothing where most rows do not follow the column, which then holds something else. */
export function stepsOf(payments: Payment[], openingMinor?: number): Steps | undefined {
  const stated = payments.filter(({ balanceMinor }) => balanceMinor !== undefined);
  if (stated.length === 0) return undefined;
  const feeChoices = stated.some(({ feeMinor }) => feeMinor) ? [false, true] : [false];
  const [best] = ordersOf(stated)
    .flatMap((ordered) => feeChoices.map((withFees) => ({ sides: sidesOf(ordered, withFees, openingMinor), withFees })))
    .sort((a, b) => b.sides.size - a.sides.size);
  return best!.sides.size > 0 && 2 * best!.sides.size >= stated.length - 1 ? best : undefined;
}

function sidesOf(ordered: Payment[], withFees: boolean, openingMinor?: number): Steps['sides'] {
  const sides: Steps['sides'] = new Map();
  const last = new Map([[ordered[0]!.currency, openingMinor]]);
  for (const payment of ordered) {
    const { currency, balanceMinor, amountMinor, feeMinor } = payment;
    const step = balanceMinor! - (last.get(currency) ?? NaN) + (withFees ? Math.abs(feeMinor) : 0);
    if (Math.abs(step) === amountMinor) sides.set(payment, step > 0 ? 'in' : 'out');
    last.set(currency, balanceMinor);
  }
  return sides;
}

/** A card's balance is often written as what is owed, which a purchase raises. */
export const isMostlyAboveZero = (payments: Payment[]): boolean =>
  payments.reduce((lead, { balanceMinor = 0 }) => lead + Math.sign(balanceMinor), 0) > 0;
