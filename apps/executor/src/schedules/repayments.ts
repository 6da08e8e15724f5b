import type { Recurrence } from '#ledger/api';

export const RATE_DECIMALS = 4;

const IN_A_YEAR = { day: 365n, week: 52n, month: 12n, year: 1n };

/** A loan's rate for the time between two payments, as an exact fraction. */
export type PeriodRate = [numerator: bigint, denominator: bigint];

/** In minor units. */
export interface Repayment {
  interest: number;
  principal: number;
}

export const periodRateOf = (
  percent: number,
  { every, interval }: Pick<Recurrence, 'every' | 'interval'>,
): PeriodRate => [
  BigInt(Math.round(percent * 10 ** RATE_DECIMALS)) * BigInt(interval),
  100n * 10n ** BigInt(RATE_DECIMALS) * IN_A_YEAR[every],
];

/** A half is rounded up, as lenders do. */
const partOf = (minor: number, numerator: bigint, denominator: bigint): number =>
  Number((2n * BigInt(minor) * numerator + denominator) / (2n * denominator));

/** Interest is paid first. The last payment is only as large as it need be. */
export function repaymentOf(owed: number, payment: number, rate: PeriodRate): Repayment {
  const interest = Math.min(partOf(owed, ...rate), payment);
  return { interest, principal: Math.min(payment - interest, owed) };
}

/** The parts of a payment of which only what it left owing is known. */
export function repaymentLeaving(owed: number, payment: number, [numerator, denominator]: PeriodRate): Repayment {
  const interest = Math.min(partOf(owed + payment, numerator, numerator + denominator), payment);
  return { interest, principal: payment - interest };
}
