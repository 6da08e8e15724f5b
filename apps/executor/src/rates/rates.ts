import type { Page, Rate } from '#ledger/api';
import { Injectable, InjectModel, type Model } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { EffectKinds } from '../core/change/effect-kind.js';
import { Records, type StoredRecord } from '../core/change/records.js';
import { Converter, quoteOf } from './conversion.js';
import { RateFeed } from './rate-feed.js';

export const RATE = 'Rate';
export const RATE_EFFECT = 'rate';

/** A pair of currencies has one rate a day, whichever way round it was stated. */
export const rateKey = ({ currency, to, date }: Omit<Rate, 'rate'>): string =>
  [...[currency, to].sort(), date].join(' ');

export const rateInWords = ({ currency, to, rate }: Rate): string =>
  `1 ${currency} = ${rate.toLocaleString('en', { maximumFractionDigits: 12 })} ${to}`;

/** The rates that a book's members have stated. */
@Injectable()
export class Rates extends Records<Rate> {
  constructor(
    @InjectModel(RATE) model: Model<StoredRecord>,
    kinds: EffectKinds,
    private readonly feed: RateFeed,
  ) {
    super(RATE_EFFECT, model, kinds);
  }

  async newest({ id: bookId }: Book, { pageNum, pageSize }: Page): Promise<Rate[]> {
    const found = this.model.find({ bookId }).sort({ 'value.date': -1, key: 1 });
    const page = await found
      .skip((pageNum - 1) * pageSize)
      .limit(pageSize)
      .lean<StoredRecord<Rate>[]>();
    return page.map(({ value }) => value);
  }

  /** For amounts in `currencies` on `days`. A stated rate outranks the feed's of the same day. */
  async converter(book: Book, to: string, currencies: string[], days: string[]): Promise<Converter> {
    const foreign = [...new Set(currencies)].filter((currency) => currency !== to);
    if (foreign.length === 0) return new Converter(to, []);
    const sorted = days.toSorted();
    const fed = await this.feed.quotes(foreign, to, sorted[0]!, sorted.at(-1)!);
    return new Converter(to, [...fed, ...(await this.all(book)).flatMap((rate) => quoteOf(rate, to))]);
  }
}
