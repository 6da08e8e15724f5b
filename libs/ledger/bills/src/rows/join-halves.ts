import type { Skip } from '../bill.js';
import { skip } from '../refusal.js';
import type { Classified } from './classify.js';

/**
 * Some apps export a transfer as a row on each account. The outgoing row becomes the whole transfer.
 * A half that is alone moves only its own account, since the other half may come in another file.
 */
export function joinHalves(payments: Classified[], skipped: Skip[]): Classified[] {
  const halves = payments.filter(({ verdict }) => verdict.half);
  if (halves.length === 0) return payments;
  const keyOf = ({ date, verdict: { half }, amountMinor, currency }: Classified): string =>
    `${date} ${half === true ? amountMinor + currency : half}`;
  const arrivals = new Map<string, Set<Classified>>();
  for (const half of halves) {
    half.other = undefined;
    if (half.isIncoming) arrivals.set(keyOf(half), (arrivals.get(keyOf(half)) ?? new Set()).add(half));
  }
  const joined = new Set<Classified>();
  for (const from of halves.filter(({ isIncoming }) => !isIncoming)) {
    const to = takeFirst(arrivals.get(keyOf(from)), (other) => leadsTo(from, other) && leadsTo(other, from));
    if (!to) continue;
    const { currency, amountMinor } = to;
    from.type = 'transfer';
    from.other = currency === from.currency ? to.account : { ...to.account!, charged: { currency, amountMinor } };
    joined.add(to);
    skipped.push(
      skip(
        to.row,
        'not_a_payment',
        `这是第 ${from.row} 行转账的另一端`,
        `It is the other side of the transfer in row ${from.row}`,
      ),
    );
  }
  return payments.filter((payment) => !joined.has(payment));
}

const leadsTo = (half: Classified, other: Classified): boolean =>
  Boolean(other.account) &&
  half.account !== other.account &&
  (!half.verdict.other || half.verdict.other === other.account!.name);

/** Looks at only so many, or a file of rows that are all alike would take quadratic time. */
const MAX_TRIED = 100;

function takeFirst<T>(all: Set<T> | undefined, fits: (one: T) => boolean): T | undefined {
  let tried = 0;
  for (const one of all ?? []) {
    if (fits(one) && all!.delete(one)) return one;
    if (++tried === MAX_TRIED) break;
  }
  return undefined;
}
