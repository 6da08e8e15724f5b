import type { Rate } from '#ledger/api';
import { digitsOf } from '#ledger/money';
import type { Amount } from '../core/entry/lines.js';

/** Rates are multiplied as whole numbers of these parts, so that no binary fraction gets into an amount. */
const PARTS = 10n ** 18n;

/** On `date`, `units` of `currency` were worth `worth` of the currency that is converted to. */
export interface Quote {
  currency: string;
  date: string;
  units: number;
  worth: number;
}

/** A stated rate serves in both directions. */
export function quoteOf({ currency, to, rate, date }: Rate, target: string): Quote | [] {
  if (to === target) return { currency, date, units: 1, worth: rate };
  return currency === target ? { currency: to, date, units: rate, worth: 1 } : [];
}

function inParts(figure: number): bigint {
  const [whole, fraction = ''] = figure
    .toLocaleString('en', { useGrouping: false, maximumFractionDigits: 18 })
    .split('.');
  return BigInt(whole + fraction.padEnd(18, '0'));
}

/** Converts amounts into one currency. What has no rate gives undefined, and is never guessed. */
export class Converter {
  private readonly quotes = new Map<string, Quote[]>();

  /** Of two quotes for one day, the later in the list counts. */
  constructor(
    readonly to: string,
    quotes: Quote[],
  ) {
    for (const quote of quotes.toSorted((a, b) => a.date.localeCompare(b.date))) {
      if (!this.quotes.get(quote.currency)?.push(quote)) this.quotes.set(quote.currency, [quote]);
    }
  }

  /** Unrounded, at the latest rate on or before `date`. */
  exactly({ amountMinor, currency }: Amount, date: string): bigint | undefined {
    if (currency === this.to) return BigInt(amountMinor) * PARTS;
    const quote = this.quotes.get(currency)?.findLast((candidate) => candidate.date <= date);
    if (!quote) return undefined;
    const [from, to] = [currency, this.to].map((code) => 10n ** BigInt(digitsOf(code))) as [bigint, bigint];
    return (BigInt(amountMinor) * PARTS * inParts(quote.worth) * to) / (inParts(quote.units) * from);
  }
}

/** Rounds a run of exact amounts to minor units, so that together they make their exact sum, rounded once. */
export class Rounding {
  private exact = 0n;
  private given = 0n;

  next(amount: bigint): number {
    this.exact += amount;
    const half = this.exact < 0n ? -PARTS / 2n : PARTS / 2n;
    const part = (this.exact + half) / PARTS - this.given;
    this.given += part;
    return Number(part);
  }
}
