import type { Check, NamedAccount } from '../bill.js';
import type { Classified } from '../rows/classify.js';
import { isMostlyAboveZero, ordersOf } from '../rows/running-balance.js';
import type { Table } from '../table/table.js';
import type { Stated } from './stated.js';

/** A balance as written, and what moved since the one before. */
interface Point {
  row?: number;
  balanceMinor: number;
  flowMinor: number;
}

interface Walk {
  steps: number;
  breaks: number;
  differenceMinor: number;
  row?: number;
  closingMinor?: number;
}

export type FlowOf = (payment: Classified) => number;

/** Each account's rows against its running balance, and against the balances that the bill states. */
export function checkBalances(
  table: Table,
  payments: Classified[],
  own: NamedAccount,
  stated: Stated,
  flowOf: FlowOf,
): Check[] {
  const hasStated = stated.closingMinor !== undefined || stated.openingMinor !== undefined;
  if (!table.has('balance') && !hasStated) return [];
  const groups = new Map<string, Classified[]>();
  for (const payment of payments) {
    const key = `${(payment.charged ?? payment).currency} ${payment.account?.number ?? payment.account?.name}`;
    if (!groups.get(key)?.push(payment)) groups.set(key, [payment]);
  }
  const ownGroups = [...groups.values()].filter(([first]) => first!.account === own);
  return [...groups.values()].flatMap((group) => {
    const isStatedOf = ownGroups.length === 1 && group === ownGroups[0];
    return checkOne(table, group, isStatedOf ? stated : {}, flowOf) ?? [];
  });
}

function checkOne(table: Table, payments: Classified[], stated: Stated, flowOf: FlowOf): Check | undefined {
  // A format's own balance fields have a fixed sign. A table may write a card's debt as a positive number.
  const maySayOwed = !table.sheet.layout;
  const { account, charged } = payments[0]!;
  const { currency } = charged ?? payments[0]!;
  const isCard = account?.kind === 'card';
  const isAboveZero = isMostlyAboveZero(payments) || (stated.closingMinor ?? 0) > 0;
  // -1 where the balance is written as what is owed. Of two readings that fit as well, the first is taken.
  const signs = !maySayOwed ? [1] : isCard && isAboveZero ? [-1, 1] : [1, -1];
  const [best] = signs
    .flatMap((sign) => ordersOf(payments).map((ordered) => ({ sign, ...walk(ordered, stated, flowOf, sign) })))
    .sort((a, b) => a.breaks - b.breaks);
  const { sign, steps, breaks, differenceMinor, row, closingMinor } = best!;
  if (closingMinor === undefined) return undefined;
  const isCreditLeft = isCard && maySayOwed && sign === 1 && isAboveZero;
  const isBalance = !isCreditLeft && (steps <= 2 || 2 * breaks <= steps);
  const lastDay = payments.reduce(
    (last, { date, bookedOn = date }) => (bookedOn > last ? bookedOn : last),
    stated.closingDate ?? '',
  );
  return {
    against: 'balance',
    part: table.part,
    account,
    currency,
    differenceMinor: sign * differenceMinor || 0,
    row,
    nothingCompared: steps === 0 || undefined,
    closing: isBalance ? { date: lastDay, amountMinor: sign * closingMinor || 0 } : undefined,
  };
}

function walk(ordered: Classified[], { openingMinor, closingMinor }: Stated, flowOf: FlowOf, sign: number): Walk {
  const points: Point[] = [];
  let flowMinor = 0;
  for (const payment of ordered) {
    flowMinor += sign * flowOf(payment);
    if (payment.balanceMinor === undefined) continue;
    points.push({ row: payment.row, balanceMinor: payment.balanceMinor, flowMinor });
    flowMinor = 0;
  }
  if (closingMinor !== undefined) {
    points.push({ balanceMinor: closingMinor, flowMinor });
    flowMinor = 0;
  }
  const result: Walk = { steps: 0, breaks: 0, differenceMinor: 0 };
  let before = openingMinor;
  for (const point of points) {
    const gap = before === undefined ? 0 : point.balanceMinor - before - point.flowMinor;
    if (before !== undefined) result.steps++;
    if (gap !== 0 && result.breaks++ === 0) result.row = point.row;
    result.differenceMinor += gap;
    before = point.balanceMinor;
  }
  if (points.length === 0) return result;
  const end = result.breaks > 0 ? endInAnyOrder(points, openingMinor) : undefined;
  if (end !== undefined) return { steps: result.steps, breaks: 0, differenceMinor: 0, closingMinor: end };
  return { ...result, closingMinor: before! + flowMinor };
}

/** Banks often list a day's rows in another order than they booked them. Then each still begins where another ends. */
function endInAnyOrder(points: Point[], openingMinor?: number): number | undefined {
  const ends = new Map<number, number>();
  const count = (minor: number, by: number): unknown => ends.set(minor, (ends.get(minor) ?? 0) + by);
  for (const { balanceMinor, flowMinor } of points) {
    count(balanceMinor, 1);
    count(balanceMinor - flowMinor, -1);
  }
  const loose = [...ends].filter(([, times]) => times !== 0).sort((a, b) => b[1] - a[1]);
  const [end, start] = loose;
  const isChain = loose.length === 2 && end![1] === 1 && (openingMinor ?? start![0]) === start![0];
  const statedEnd = points.at(-1)!.row === undefined ? points.at(-1)!.balanceMinor : undefined;
  return isChain && (statedEnd ?? end![0]) === end![0] ? end![0] : undefined;
}
