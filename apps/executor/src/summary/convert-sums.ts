import type { Book } from '../core/book/book.js';
import type { Cost, Sum } from '../core/entry/entries.js';
import { groupBy } from '../core/group-by.js';
import { type Converter, Rounding } from '../rates/conversion.js';
import type { Rates } from '../rates/rates.js';

export interface ConvertedSums {
  to: string;
  converted: Sum[];
  /** In their own currencies. Transfers count in no total, so none is listed here. */
  unconverted: Sum[];
}

/** Loads the rates that sums by day need. */
export function converterFor(sums: (Sum | Cost)[], to: string, book: Book, rates: Rates): Promise<Converter> {
  const currencies = sums.flatMap(({ currency, charged }) => [currency, charged?.currency ?? to]);
  return rates.converter(
    book,
    to,
    currencies,
    sums.map(({ period }) => period!),
  );
}

/** `sums` must be by day. */
export function convertSums(sums: Sum[], converter: Converter): ConvertedSums {
  const { to } = converter;
  const result: ConvertedSums = { to, converted: [], unconverted: [] };
  const order = ({ category, period, currency, tags, merchant, account, author }: Sum): string =>
    [category, period, currency, tags, merchant, account, author].join(' ');
  for (const ofType of groupBy(sums, ({ type }) => type).values()) {
    const rounding = new Rounding();
    // In a fixed order, so that the odd cent falls to the same part each time.
    for (const sum of ofType.sort((a, b) => order(a).localeCompare(order(b)))) {
      const exact = worthOf(sum, converter);
      if (exact !== undefined) result.converted.push({ ...sum, currency: to, amountMinor: rounding.next(exact) });
      else if (sum.type !== 'transfer') result.unconverted.push(sum);
    }
  }
  return result;
}

/** What the account was really charged comes before any rate. */
export function worthOf(sum: Sum | Cost, converter: Converter): bigint | undefined {
  const { charged, period } = sum;
  const whole = charged && converter.exactly(charged, period!);
  const byCharge = whole === undefined ? undefined : (whole * BigInt(sum.amountMinor)) / BigInt(charged!.forMinor);
  return charged?.currency === converter.to ? byCharge : (converter.exactly(sum, period!) ?? byCharge);
}
