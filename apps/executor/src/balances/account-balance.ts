import type { Movement, YearOfMovements } from '../core/entry/movements.js';
import { groupBy } from '../core/group-by.js';
import { addDays, daysBetween } from '../wording/period.js';
import type { BookDay } from './book-day.js';

/** A place among an account's lines: a day's end, or with `since` a moment of that day. */
export interface Moment extends BookDay {
  /** That day's entries which are typed from this `seq` of the book on come after it. */
  since?: number;
}

/** A balance that someone stated. It is a fact, and no entry. */
export interface StatedBalance extends Moment {
  account: string;
  amountMinor: number;
  /** The book's `seq` when it was stated. Release 0.2 did not store it. */
  seq?: number;
  /** Set where a bank's message gave it: that message's time of day, or empty. */
  time?: string;
}

/** A movement of an entry that someone typed. */
export interface TypedMovement extends Movement {
  typedAt: number;
  author: string;
}

const LAST = Number.MAX_SAFE_INTEGER;

export const inOrder = (statedBalances: StatedBalance[]): StatedBalance[] =>
  statedBalances.toSorted((a, b) => a.date.localeCompare(b.date) || (a.since ?? LAST) - (b.since ?? LAST));

/** The day that a member was on at a moment. */
export const dayOfMember = ({ date, behind }: Moment, member: string): string => behind?.[member] ?? date;

export function follows({ date, typedAt, author }: TypedMovement, moment: Moment): boolean {
  const day = dayOfMember(moment, author);
  return date > day || (date === day && typedAt >= (moment.since ?? LAST));
}

/** The days up to a moment's own that can have entries which follow it. */
export function openDaysOf({ date, since, behind = {} }: Moment): string[] {
  if (since === undefined) return [];
  const first = Object.values(behind).sort()[0] ?? date;
  return Array.from({ length: daysBetween(first, date) + 1 }, (_, days) => addDays(first, days));
}

/** How many of some rows, which are in order of date, are on or before a day. */
function countUpTo(rows: { date: string }[], date: string): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle]!.date <= date) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Of those in order: the last two on or before a day, and the first after it. */
export function neighbours(statedBalances: StatedBalance[], date: string): (StatedBalance | undefined)[] {
  const count = countUpTo(statedBalances, date);
  return [count - 2, count - 1, count].map((index) => statedBalances[index]);
}

/** One account's balance on any day: the nearest stated one, with the lines in between. */
export class AccountBalance {
  /** The sum of all lines up to each day that has some. */
  private readonly running: { date: string; sum: number }[];
  private readonly typed: Map<string, TypedMovement[]>;

  constructor(
    /** In order. */
    readonly statedBalances: StatedBalance[],
    /** With the days of each year that is asked about. */
    years: YearOfMovements[],
    /** On the `openDaysOf` the moments that are asked about. */
    typed: TypedMovement[],
  ) {
    const days = years.flatMap(({ year, total, days = { '12-31': total } }) =>
      Object.entries(days).map(([day, amountMinor]) => ({ date: `${year}-${day}`, amountMinor })),
    );
    let sum = 0;
    this.running = days
      .filter(({ amountMinor }) => amountMinor !== 0)
      .sort((a, b) => a.date.localeCompare(b.date))
      .map(({ date, amountMinor }) => ({ date, sum: (sum += amountMinor) }));
    this.typed = groupBy(typed, ({ date }) => date);
  }

  /** Of two stated balances that are as near, it goes by the earlier. */
  at(moment: Moment): number {
    const { date } = moment;
    const [, before, after] = neighbours(this.statedBalances, date);
    const isAfterNearer = !before || (after && daysBetween(date, after.date) < daysBetween(before.date, date));
    const stated = isAfterNearer ? after : before;
    return (stated ? this.offsetOf(stated) : 0) + this.linesUpTo(moment);
  }

  statedOn(date: string): string | undefined {
    return neighbours(this.statedBalances, date)[1]?.date;
  }

  hasLinesBy(date: string): boolean {
    return countUpTo(this.running, date) > 0;
  }

  /** Whether an entry or a stated balance had told anything of the account by then. */
  isKnownBy(date: string): boolean {
    return this.hasLinesBy(date) || this.statedOn(date) !== undefined;
  }

  /** All that the stated balances up to a day differ by from the entries. It takes two to tell. */
  unexplainedSinceFirst(date: string): { amountMinor: number; since: string } | undefined {
    const [[first], [previous, latest]] = [this.statedBalances, neighbours(this.statedBalances, date)];
    return previous && { amountMinor: this.offsetOf(latest!) - this.offsetOf(first!), since: first!.date };
  }

  /**
   * The balance that an entry which is now recorded for a day would meet, by the last stated one that it follows. Where
   * it follows none, `includesIt` is set: the first stated one holds that entry already.
   */
  around(date: string): { balance: number; anchor?: StatedBalance; includesIt: boolean } {
    const earlier = this.statedBalances.findLast(
      (one) => one.date < date || (one.date === date && one.since !== undefined),
    );
    const anchor = earlier ?? this.statedBalances[0];
    const balance = (anchor ? this.offsetOf(anchor) : 0) + this.linesUpTo({ date });
    return { balance, anchor, includesIt: anchor !== earlier };
  }

  unexplained(date: string): number {
    const [previous, latest] = neighbours(this.statedBalances, date);
    return previous && latest ? this.offsetOf(latest) - this.offsetOf(previous) : 0;
  }

  /** What the account must have held before its first line, for the stated balance to be true. */
  private offsetOf(statedBalance: StatedBalance): number {
    return statedBalance.amountMinor - this.linesUpTo(statedBalance);
  }

  private linesUpTo(moment: Moment): number {
    const byDaysEnd = this.running[countUpTo(this.running, moment.date) - 1]?.sum ?? 0;
    return openDaysOf(moment)
      .flatMap((day) => this.typed.get(day) ?? [])
      .reduce((sum, movement) => sum - (follows(movement, moment) ? movement.amountMinor : 0), byDaysEnd);
  }
}
