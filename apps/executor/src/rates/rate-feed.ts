import { z } from 'zod';
import { readSettings } from '#platform';
import { Every, Injectable, InjectModel, type Model, Schema, type Tick } from '#toolkit';
import { addDays } from '../wording/period.js';
import type { Quote } from './conversion.js';

export const FEED_DAY = 'FeedDay';

const CHECK_MS = 60_000;
/** A feed has one set of rates a day, so a process asks it no more often than this. */
const ASK_MS = 3600_000;
/** Short ranges keep each answer small, and a first run that is cut off loses little. */
const DAYS_PER_REQUEST = 90;
const REQUEST_MS = 30_000;

export const feedSettings = z.object({
  RATES_URL: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe(
      "For the ledger: a feed of daily rates that speaks Frankfurter's v1 API, such as `https://api.frankfurter.dev/v1`. It is asked hourly, and is sent only dates.",
    ),
  RATES_SINCE: z.iso
    .date()
    .default('2020-01-01')
    .describe('The first day to fetch from that feed, while none is stored.'),
});

const answer = z.object({
  base: z.string(),
  rates: z.record(z.iso.date(), z.record(z.string().regex(/^[A-Z]{3}$/), z.number().positive())),
});

/** What one unit of the feed's base was worth in each currency. */
interface FeedDay {
  _id: string;
  rates: Record<string, number>;
}

export const feedDaySchema = new Schema<FeedDay>(
  { _id: String, rates: Schema.Types.Mixed },
  { versionKey: false, collection: 'feed' },
);

/** Daily rates for all books, from a service that speaks Frankfurter's API. Only days are sent to it. */
@Injectable()
export class RateFeed {
  private readonly settings = readSettings(feedSettings, process.env);
  private askedAt = -Infinity;

  constructor(@InjectModel(FEED_DAY) private readonly days: Model<FeedDay>) {}

  @Every(CHECK_MS)
  async catchUp({ now, signal }: Tick): Promise<void> {
    const { RATES_URL: url, RATES_SINCE: since } = this.settings;
    if (!url || now.getTime() - this.askedAt < ASK_MS) return;
    const today = now.toISOString().slice(0, 10);
    const latest = await this.days.findOne().sort({ _id: -1 }).lean();
    for (let first = latest?._id ?? since; first <= today; first = addDays(first, DAYS_PER_REQUEST)) {
      const last = [addDays(first, DAYS_PER_REQUEST - 1), today].sort()[0]!;
      await this.fetchDays(`${url.replace(/\/+$/, '')}/${first}..${last}`, signal);
    }
    this.askedAt = now.getTime();
  }

  /** All that can be the latest rate of a day from `first` to `last`. */
  async quotes(currencies: string[], to: string, first: string, last: string): Promise<Quote[]> {
    const before = await this.days.findOne({ _id: { $lte: first } }, { _id: true }).sort({ _id: -1 });
    const wanted = Object.fromEntries([...currencies, to].map((currency) => [`rates.${currency}`, true]));
    const days = await this.days.find({ _id: { $gte: before?._id ?? first, $lte: last } }, wanted).lean();
    return days.flatMap(({ _id: date, rates }) =>
      currencies.flatMap((currency) => {
        const [units, worth] = [rates[currency], rates[to]];
        return units && worth ? { currency, date, units, worth } : [];
      }),
    );
  }

  private async fetchDays(url: string, signal: AbortSignal): Promise<void> {
    const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(REQUEST_MS)]) });
    if (!response.ok) throw new Error(`The feed at RATES_URL answered ${response.status}.`);
    const { base, rates } = answer.parse(await response.json());
    const updates = Object.entries(rates).map(([_id, ofDay]) => ({
      updateOne: { filter: { _id }, update: { $set: { rates: { ...ofDay, [base]: 1 } } }, upsert: true },
    }));
    if (updates.length > 0) await this.days.bulkWrite(updates);
  }
}
