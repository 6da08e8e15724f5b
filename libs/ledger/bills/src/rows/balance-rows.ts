import type { Stated } from '../checks/stated.js';
import type { Payment } from './read-payments.js';
import { ordersOf } from './running-balance.js';

/** Two rows can agree by chance, as when a top-up of 100 is followed by spending 50 and a top-up of 50. */
const FEWEST_AGREEING = 3;

/** The rows whose amount is the account's balance at that point, in whatever language they say so. */
export function balanceRowsAmong(payments: Payment[], stated: Stated): Set<Payment> {
  const orders = ordersOf(payments);
  const repeated = orders[0].filter((payment, at) => repeatsBalance(payment, orders[0][at - 1]));
  return new Set(repeated.length > 0 ? repeated : orders.flatMap((ordered) => chainIn(ordered, stated)));
}

/** Its amount is the running balance, which it leaves as it was. */
const repeatsBalance = ({ balanceMinor, amountMinor }: Payment, before?: Payment): boolean =>
  balanceMinor !== undefined && Math.abs(balanceMinor) === amountMinor && before?.balanceMinor === balanceMinor;

const signedMinor = ({ figure, column, amountMinor }: Payment): number =>
  (column ?? figure.side) === 'out' || figure.sign === '-' ? -amountMinor : amountMinor;

/** Rows with one wording, tried as balances. */
interface Chain {
  rows: Payment[];
  sumMinor: number;
  /** The opening balance that each of them implies. Absent once two disagree. */
  openingMinor?: number;
}

/** Rows with one wording, each of which is the one before plus the payments between them. */
function chainIn(ordered: Payment[], stated: Stated): Payment[] {
  const chains = new Map<string, Chain>();
  let totalMinor = 0;
  for (const payment of ordered) {
    const minor = signedMinor(payment);
    const wording = `${payment.party} ${payment.description}`.replace(/\d+/g, '');
    const chain = chains.get(wording);
    const openingMinor = minor - totalMinor + (chain?.sumMinor ?? 0);
    if (!chain) chains.set(wording, { rows: [payment], sumMinor: minor, openingMinor });
    else if (chain.openingMinor !== openingMinor) chain.openingMinor = undefined;
    else {
      chain.rows.push(payment);
      chain.sumMinor += minor;
    }
    totalMinor += minor;
  }
  const ends = [stated.openingMinor, stated.closingMinor].filter((minor) => minor !== undefined);
  for (const { rows, sumMinor, openingMinor } of chains.values()) {
    if (openingMinor === undefined || rows.length + ends.length < FEWEST_AGREEING) continue;
    const closingMinor = openingMinor + totalMinor - sumMinor;
    // A last row in other words may repeat the closing balance, which then counts twice in the total.
    const last = ordered.at(-1)!;
    const endsWithBalance = last !== rows.at(-1) && 2 * signedMinor(last) === closingMinor;
    const endMinor = endsWithBalance && stated.closingMinor !== closingMinor ? closingMinor / 2 : closingMinor;
    const fitsEnds =
      (stated.openingMinor ?? openingMinor) === openingMinor && (stated.closingMinor ?? endMinor) === endMinor;
    // Equal payments in a row, such as fares, agree with each other too.
    const amounts = new Set([...rows.map(signedMinor), ...ends]);
    if (fitsEnds && amounts.size >= (ends.length > 0 ? 2 : FEWEST_AGREEING))
      return endMinor === closingMinor ? rows : [...rows, last];
  }
  return [];
}
