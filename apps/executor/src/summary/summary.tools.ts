import type { GetSummaryArgs, ItemFilter, PeriodTotal, SummaryResult } from '#ledger/api';
import { type Call, Describe, IsDay, IsIn, IsInt, IsMonth, IsOptional, Max, Min, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { checkCurrency, IsCurrencyCode, noneGiven } from '../calls/fields.js';
import { filterInWords } from '../calls/filter-in-words.js';
import { categoryKeys, FilterArguments, queryOf } from '../calls/item-filter.js';
import type { Book } from '../core/book/book.js';
import { Entries, type Sum, type SumOptions } from '../core/entry/entries.js';
import { Rates } from '../rates/rates.js';
import { inReviewInWords } from '../reviews/review-view.js';
import { Reviews } from '../reviews/reviews.js';
import { periodOf } from '../wording/period.js';
import { labelled, sentences } from '../wording/phrases.js';
import { invalid, limitReached } from '../wording/refusals.js';
import { type ConvertedSums, converterFor, convertSums } from './convert-sums.js';
import * as words from './summary-in-words.js';
import { convertedOf, differenceOf, periodTotals, summaryOf } from './summary.js';

/** Ten years of days. */
const MAX_PERIODS = 3700;
const COMPARE_FIELDS = ['compareMonth', 'compareStartDate', 'compareEndDate'] as const;

export class GetSummary extends FilterArguments implements GetSummaryArgs {
  @Describe('A whole year, by month.')
  @IsOptional()
  @IsInt()
  @Min(1900)
  @Max(2199)
  year?: number;

  @Describe('Also give one total in this currency.')
  @IsOptional()
  @IsCurrencyCode()
  convertTo?: string;

  @Describe('Also give the totals of each day or month.')
  @IsOptional()
  @IsIn(['day', 'month'])
  groupBy?: 'day' | 'month';

  @Describe('Only if the user asks to compare: the other month, YYYY-MM.')
  @IsOptional()
  @IsMonth()
  compareMonth?: string;

  @IsOptional() @IsDay() compareStartDate?: string;
  @IsOptional() @IsDay() compareEndDate?: string;
}

@Tools()
export class SummaryTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly rates: Rates,
    private readonly reviews: Reviews,
  ) {}

  @Tool({
    name: 'get_summary',
    description:
      'How much was spent, earned and saved (汇总, 花了多少), in all and by category and tag. No period means all time.',
    effect: 'read',
  })
  async summarise(args: GetSummary, call: Call): Promise<SummaryResult> {
    const { locale, currency } = call;
    const { year, convertTo, groupBy = year ? 'month' : undefined } = args;
    checkCurrency('convertTo', convertTo, locale);
    const filter = withYear(args, locale);
    const other = { month: args.compareMonth, startDate: args.compareStartDate, endDate: args.compareEndDate };
    const otherPeriod = periodOf(other, locale, COMPARE_FIELDS);

    return this.access.scan(args, call, async (book) => {
      const { categories } = book;
      const sums = await this.sums(filter, book, call, { by: groupBy });
      const compared = noneGiven(other) ? undefined : await this.sums({ ...filter, ...other }, book, call);
      const converted = convertTo ? await this.converted(filter, convertTo, book, call) : undefined;
      const isForeign = sums.some((sum) => sum.currency !== convertTo);
      const leading = converted && isForeign ? converted.converted : sums;
      const inReview = await this.reviews.touching(book, queryOf(filter, book, currency));
      return {
        message: sentences(
          locale,
          labelled(locale, filterInWords(filter, book, call), words.totalsInWords(sums, call)),
          converted && isForeign && words.convertedInWords(converted, call),
          Boolean(year) && words.savedInWords(leading, call),
          !filter.category && words.topCategoriesInWords(leading, categories, call),
          groupBy && words.peakInWords(sums, groupBy, call),
          compared && words.differenceInWords(sums, compared, otherPeriod, call),
          inReviewInWords(inReview, locale),
        ),
        inReview,
        ...periodOf(filter, locale),
        ...summaryOf(sums, categories, currency),
        byPeriod: groupBy && withinLimit(periodTotals(sums), locale),
        converted: converted && convertedOf(converted, categories, groupBy),
        comparison: compared && {
          ...otherPeriod,
          ...summaryOf(compared, categories, currency),
          difference: differenceOf(sums, compared, categories, currency),
        },
      };
    });
  }

  private async sums(filter: ItemFilter, book: Book, call: Call, options: SumOptions = {}): Promise<Sum[]> {
    return this.entries.sums(queryOf(filter, book, call.currency), {
      ...options,
      categories: categoryKeys(filter, book),
    });
  }

  private async converted(filter: ItemFilter, to: string, book: Book, call: Call): Promise<ConvertedSums> {
    const sums = await this.sums(filter, book, call, { by: 'day', withCharged: true });
    return convertSums(sums, await converterFor(sums, to, book, this.rates));
  }
}

function withYear(args: GetSummary, locale: string): ItemFilter {
  const { year, month, startDate, endDate } = args;
  if (!year) return args;
  if ([month, startDate, endDate].every((text) => !text || text.startsWith(`${year}-`))) {
    return month ? args : { ...args, startDate: startDate ?? `${year}-01-01`, endDate: endDate ?? `${year}-12-31` };
  }
  throw invalid(
    locale,
    'year 与 month、startDate 或 endDate 不是同一年。',
    'month, startDate and endDate must lie within year.',
  );
}

function withinLimit(rows: PeriodTotal[], locale: string): PeriodTotal[] {
  if (rows.length <= MAX_PERIODS) return rows;
  throw limitReached(
    locale,
    `结果超过 ${MAX_PERIODS} 行，请缩小范围或按月汇总。`,
    `That makes over ${MAX_PERIODS} rows. Ask for a shorter period, or group by month.`,
  );
}
