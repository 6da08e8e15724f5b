import { SimpleLedger } from './simple-ledger.js';

/** In cents. `shares` are by the name of a category or an account. */
export interface PlainEntry {
  type: string;
  date: string;
  account?: string;
  shares: [name: string, cents: number][];
  author: string;
  /** How many steps came before it was typed. An imported one has none. */
  typedAt?: number;
}

export interface PlainStatedBalance {
  account: string;
  date: string;
  cents: number;
  statedAt?: number;
  /** The step that stated it, also for a past day. */
  step: number;
}

export const ACCOUNTS = ['甲', '乙', '老王'];

const sum = (figures: number[]) => figures.reduce((total, figure) => total + figure, 0);
const apart = (a: string, b: string) => Math.abs(Date.parse(a) - Date.parse(b));

function sidesOf({ type, shares, account = 'unassigned' }: Omit<PlainEntry, 'author'>): [string, number][] {
  const sign = type === 'expense' || type === 'transfer' ? 1 : -1;
  const sides: [string, number][] = [...shares, [account, -sum(shares.map(([, cents]) => cents))]];
  return sides.map(([name, cents]) => [name, sign * cents]);
}

/** A book that works every figure out from all its entries, each time. */
export class SimpleBook extends SimpleLedger {
  get entries() {
    return this.filled<PlainEntry>('entry ');
  }

  /** What a category or an account counts under. */
  shown(name: string): string {
    return this.filled<{ into: string }>(`merged ${name}`)[0]?.[1].into ?? name;
  }

  /** Expenses less refunds, or income, of the shares that pass the test. */
  total(of: 'spent' | 'income', counts: (entry: PlainEntry, category: string) => boolean = () => true): number {
    const signs = of === 'spent' ? { expense: 1, refund: -1 } : { income: 1 };
    const figures = this.entries.flatMap(([, entry]) =>
      entry.shares
        .filter(([name]) => !ACCOUNTS.includes(name) && counts(entry, this.shown(name)))
        .map(([, cents]) => cents * (signs[entry.type] ?? 0)),
    );
    return sum(figures);
  }

  balanceOf(account: string, date: string): { balance: number; unexplained: number } {
    const statedBalances = this.statedBalancesOf(account);
    const earlier = statedBalances.filter((one) => one.date <= date);
    const [before, after] = [earlier.at(-1), statedBalances[earlier.length]];
    const nearest = !before || (after && apart(after.date, date) < apart(before.date, date)) ? after : before;
    const opening = (stated: PlainStatedBalance) => stated.cents - this.movedBy(account, stated.date, stated.statedAt);
    return {
      balance: (nearest ? opening(nearest) : 0) + this.movedBy(account, date),
      unexplained: earlier.length > 1 ? opening(earlier.at(-1)!) - opening(earlier.at(-2)!) : 0,
    };
  }

  /** The step that a new entry counts as typed at: just before a balance of its day that lacks exactly its amount. */
  placeOf(entry: Omit<PlainEntry, 'author'>, step: number): number {
    const places = ACCOUNTS.flatMap((account) => {
      const cents = sum(sidesOf(entry).flatMap(([name, cents]) => (name === account ? cents : [])));
      const statedAt = this.statedBalancesOf(account).find(({ date }) => date === entry.date)?.statedAt;
      return statedAt && cents && this.balanceOf(account, entry.date).unexplained === cents ? statedAt - 0.5 : [];
    });
    return Math.min(step, ...places);
  }

  statedBalancesOf(account: string): PlainStatedBalance[] {
    const all = this.filled<PlainStatedBalance>('stated ').map(([, statedBalance]) => statedBalance);
    const own = all.filter((one) => this.shown(one.account) === account).sort((a, b) => a.step - b.step);
    return [...new Map(own.map((one) => [one.date, one])).values()].sort((a, b) => a.date.localeCompare(b.date));
  }

  private movedBy(account: string, date: string, step = Infinity): number {
    const figures = this.entries.flatMap(([, entry]) => {
      if (entry.date > date || (entry.date === date && (entry.typedAt ?? 0) > step)) return [];
      return sidesOf(entry).flatMap(([name, cents]) => (this.shown(name) === account ? cents : []));
    });
    return sum(figures);
  }
}
