import type { Movement, YearOfMovements } from '../core/entry/movements.js';
import { daysBetween } from '../wording/period.js';

/** A balance that someone stated. It is a fact, and no entry. */
export interface StatedBalance {
  account: string;
  date: string;
  amountMinor: number;
  /** Stated on the day itself: that day's entries typed from this `seq` of the book on follow it. */
  since?: number;
}

/** A place among an account's lines. */
type Moment = Pick<StatedBalance, 'date' | 'since'>;

const LAST = Number.MAX_SAFE_INTEGER;

export const inOrder = (statedBalances: StatedBalance[]): StatedBalance[] =>
  statedBalances.toSorted((a, b) => a.date.localeCompare(b.date) || (a.since ?? LAST) - (b.since ?? LAST));

/** Of two as near, the earlier. `stated balances` must be in order. */
export function nearest(statedBalances: StatedBalance[], date: string): StatedBalance | undefined {
  const [before, after] = [
    statedBalances.findLast((one) => one.date <= date),
    statedBalances.find((one) => one.date > date),
  ];
  if (!before || !after) return before ?? after;
  return daysBetween(before.date, date) <= daysBetween(date, after.date) ? before : after;
}

export const latestTwo = (statedBalances: StatedBalance[], date: string): StatedBalance[] =>
  statedBalances.filter((one) => one.date <= date).slice(-2);

/** One account's balance on any day: the nearest stated one, with the lines in between. */
export class AccountBalance {
  constructor(
    /** In order. */
    readonly statedBalances: StatedBalance[],
    /** With the days of each year that is asked about. */
    private readonly years: YearOfMovements[],
    /** By `typedAt`, on the days of the stated balances that have a `since`. */
    private readonly typed: Movement[],
  ) {}

  /** At the end of the day, or at the moment of another stated balance. */
  at(moment: Moment): number {
    const stated = nearest(this.statedBalances, moment.date);
    return (stated ? this.offsetOf(stated) : 0) + this.linesUpTo(moment);
  }

  statedOn(date: string): string | undefined {
    return latestTwo(this.statedBalances, date).at(-1)?.date;
  }

  unexplained(date: string): number {
    const [previous, latest] = latestTwo(this.statedBalances, date);
    return previous && latest ? this.offsetOf(latest) - this.offsetOf(previous) : 0;
  }

  /** What the account must have held before its first line, for the stated balance to be true. */
  private offsetOf(statedBalance: StatedBalance): number {
    return statedBalance.amountMinor - this.linesUpTo(statedBalance);
  }

  private linesUpTo({ date, since = LAST }: Moment): number {
    const [year, day] = [date.slice(0, 4), date.slice(5)];
    const earlier = this.years.filter((one) => one.year < year).map(({ total }) => total);
    const days = this.years.filter((one) => one.year === year).flatMap((one) => Object.entries(one.days!));
    const following = this.typed.filter((one) => one.date === date && one.typedAt! >= since);
    return [
      ...earlier,
      ...days.map(([other, amountMinor]) => (other <= day ? amountMinor : 0)),
      ...following.map(({ amountMinor }) => -amountMinor),
    ].reduce((sum, amountMinor) => sum + amountMinor, 0);
  }
}
