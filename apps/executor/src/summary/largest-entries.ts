import type { Money, Page } from '#ledger/api';
import { toMajor } from '#ledger/money';
import { Injectable } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { type Cost, Entries, type EntryPage } from '../core/entry/entries.js';
import type { EntryQuery, StoredEntry } from '../core/entry/entry.js';
import { Rounding } from '../rates/conversion.js';
import { Rates } from '../rates/rates.js';
import { limitReached } from '../wording/refusals.js';
import { converterFor, worthOf } from './convert-sums.js';
import { byCurrency } from './totals.js';

/** Each is converted at its own day's rate, so MongoDB cannot rank them. */
const MAX_FOREIGN_ENTRIES = 100_000;

export interface RankedPage extends EntryPage {
  /** What each was ranked by, where that is not its amount. */
  entries: (StoredEntry & { cost?: Money })[];
}

/** Ranks entries by the user's own share. What has no rate comes last, with each currency apart. */
@Injectable()
export class LargestEntries {
  constructor(
    private readonly entries: Entries,
    private readonly rates: Rates,
  ) {}

  /** `categories` are the keys of the shares that count. */
  async page(query: EntryQuery, page: Page, book: Book, usual: string, categories?: string[]): Promise<RankedPage> {
    const [only, end] = [query.currency as string | undefined, page.pageNum * page.pageSize];
    const to = only ?? usual;
    const own = await this.entries.costs({ ...query, currency: to }, end, categories);
    const foreign = only ? [] : await this.foreignCosts(query, to, book, categories);
    const ranked = [...own, ...foreign]
      .sort((a, b) => byCurrency(to)(a, b) || b.amountMinor - a.amountMinor)
      .slice(end - page.pageSize, end);

    const found = await this.entries.newest(
      { ...query, entryId: { $in: ranked.map(({ entryId }) => entryId) } },
      { ...page, pageNum: 1 },
    );
    const entries = ranked.flatMap(({ entryId, currency, amountMinor }) => {
      const entry = found.entries.find((one) => one.entryId.equals(entryId));
      if (!entry || (entry.currency === currency && entry.amountMinor === amountMinor)) return entry ?? [];
      return { ...entry, cost: { currency, amount: toMajor(amountMinor, currency) } };
    });
    return { entries, total: await this.entries.count(query) };
  }

  private async foreignCosts(query: EntryQuery, to: string, book: Book, categories?: string[]): Promise<Cost[]> {
    const costs = await this.entries.costs({ ...query, currency: { $ne: to } }, MAX_FOREIGN_ENTRIES + 1, categories);
    if (costs.length > MAX_FOREIGN_ENTRIES) {
      throw limitReached(
        book.locale,
        `外币记录超过 ${MAX_FOREIGN_ENTRIES} 笔，无法排序。请缩小范围，或指定币种。`,
        `Over ${MAX_FOREIGN_ENTRIES.toLocaleString('en')} entries are in other currencies. Ask for a shorter period, or one currency.`,
      );
    }
    const converter = await converterFor(costs, to, book, this.rates);
    return costs.map((cost) => {
      const exact = worthOf(cost, converter);
      return exact === undefined ? cost : { ...cost, currency: to, amountMinor: new Rounding().next(exact) };
    });
  }
}
