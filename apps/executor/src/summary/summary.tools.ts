import type { AveragePer, GetSummaryArgs, ItemFilter, Period, PeriodTotal, SummaryResult } from '#ledger/api';
import { type Call, Describe, IsDay, IsIn, IsInt, IsMonth, IsOptional, Max, Min, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { checkCurrency, IsCurrencyCode, noneGiven } from '../calls/fields.js';
import { filterInWords } from '../calls/filter-in-words.js';
import { categoryKeys, FilterArguments, queryOf } from '../calls/item-filter.js';
import type { Book } from '../core/book/book.js';
import { Entries, type Sum, type SumOptions } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { Rates } from '../rates/rates.js';
import { inReviewInWords } from '../reviews/review-view.js';
import { Reviews } from '../reviews/reviews.js';
import { periodOf } from '../wording/period.js';
import { labelled, sentences } from '../wording/phrases.js';
import { invalid, limitReached } from '../wording/refusals.js';
import type { Days } from './averages.js';
import { type ConvertedSums, converterFor, convertSums } from './convert-sums.js';
import { findingsInWords, movesInWords } from './findings-in-words.js';
import { findingsOf, type Question } from './findings.js';
import { GROUPINGS } from './groups.js';
import * as words from './summary-in-words.js';
import { convertedOf, differenceOf, periodTotals, summaryOf } from './summary.js';

/** Ten years of days. */
const MAX_PERIODS = 3700;
/** Sums by merchant can be as many as the entries, and all are held at once. */
const MAX_SUMS = 200_000;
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

  @Describe('Also give the total of each. owner: whose account paid.')
  @IsOptional()
  @IsIn(['day', 'month', ...Object.keys(GROUPINGS)])
  groupBy?: GetSummaryArgs['groupBy'];

  @Describe('Also give the average per this.')
  @IsOptional()
  @IsIn(['day', 'week', 'month', 'entry'])
  average?: AveragePer;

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
      'How much was spent, earned and saved (汇总, 花了多少), in all, by group or on average. No period means all time.',
    effect: 'read',
  })
  async summarise(args: GetSummary, call: Call): Promise<SummaryResult> {
    const { locale, currency } = call;
    const { year, average, groupBy = year ? 'month' : undefined } = args;
    const [by, grouping] = groupBy === 'day' || groupBy === 'month' ? [groupBy] : [undefined, groupBy];
    const needs = grouping ? GROUPINGS[grouping].needs : {};
    checkCurrency('convertTo', args.convertTo, locale);
    const filter = withYear(args, locale);
    const other = { month: args.compareMonth, startDate: args.compareStartDate, endDate: args.compareEndDate };
    const otherPeriod = periodOf(other, locale, COMPARE_FIELDS);

    return this.access.scan(args, call, async (book) => {
      const { categories } = book;
      const period = periodOf(filter, locale);
      // A model cannot know that a trip was in another currency, so it gets a total in the user's wherever that is whole.
      const wanted = args.convertTo ?? (call.caller === 'model' && !filter.currency ? currency : undefined);
      const read = await this.read(filter, { by, ...needs }, wanted, book, call);
      const isForeign = Boolean(wanted) && read.sums.some((sum) => sum.currency !== wanted);
      const convertTo = args.convertTo ?? (isForeign && read.converted!.unconverted.length === 0 ? wanted : undefined);
      const before = noneGiven(other)
        ? undefined
        : await this.read({ ...filter, ...other }, needs, convertTo, book, call);
      const [sums, compared, converted] = [read.sums, before?.sums, convertTo ? read.converted : undefined];
      const question: Question = {
        ...{ book, grouping, average, firstCurrency: currency },
        measure: filter.type === 'income' ? 'income' : 'spent',
        days: average && average !== 'entry' ? await this.daysOf(period, book, call) : undefined,
      };
      const findings = findingsOf(sums, compared, question);
      // What one period lacks a rate for would show as a change that never happened.
      const isComparable = [converted, before?.converted].every((one) => one?.unconverted.length === 0);
      const comparable = isComparable ? before!.converted!.converted : undefined;
      const inOne = converted && findingsOf(converted.converted, comparable, question);

      const [leading, said] = converted && isForeign ? [converted.converted, inOne!] : [sums, findings];
      const inReview = await this.reviews.touching(book, queryOf(filter, book, currency));
      return {
        message: sentences(
          locale,
          labelled(locale, filterInWords(filter, book, call), words.totalsInWords(sums, call)),
          converted && isForeign && words.convertedInWords(converted, call),
          Boolean(year) && words.savedInWords(leading, call),
          ...findingsInWords(said, grouping, call),
          !filter.category && !grouping && words.topCategoriesInWords(leading, categories, call),
          by && words.peakInWords(sums, by, call),
          compared && words.differenceInWords(sums, compared, otherPeriod, call),
          movesInWords(said.moved ?? findings.moved ?? [], locale),
          inReviewInWords(inReview, locale),
        ),
        inReview,
        ...period,
        ...findings,
        ...summaryOf(sums, categories, currency),
        byPeriod: by && withinLimit(periodTotals(sums), locale),
        converted: converted && {
          ...convertedOf(converted, categories, by),
          ...inOne,
          difference: comparable && differenceOf(converted.converted, comparable, categories, currency).totals[0],
        },
        comparison: compared && {
          ...otherPeriod,
          ...summaryOf(compared, categories, currency),
          difference: differenceOf(sums, compared, categories, currency),
        },
      };
    });
  }

  /** Converting takes a second query, by day, unless all is in that currency already. */
  private async read(
    filter: ItemFilter,
    options: SumOptions,
    to: string | undefined,
    book: Book,
    call: Call,
  ): Promise<{ sums: Sum[]; converted?: ConvertedSums }> {
    const sums = await this.sums(filter, options, book, call);
    if (!to) return { sums };
    if (sums.every(({ currency }) => currency === to))
      return { sums, converted: { to, converted: sums, unconverted: [] } };
    const byDay = await this.sums(filter, { ...options, by: 'day', withCharged: true }, book, call);
    return { sums, converted: convertSums(byDay, await converterFor(byDay, to, book, this.rates)) };
  }

  private async sums(filter: ItemFilter, options: SumOptions, book: Book, call: Call): Promise<Sum[]> {
    const sums = await this.entries.sums(queryOf(filter, book, call.currency), {
      ...options,
      categories: categoryKeys(filter, book),
      most: options.apart && MAX_SUMS + 1,
    });
    if (!options.apart || sums.length <= MAX_SUMS) return sums;
    throw limitReached(
      call.locale,
      '要分组的记录太多，请缩小范围。',
      'That is too much to group. Ask for a shorter period.',
    );
  }

  /** The period without the months before the book's first entry, and without the days that are still to come. */
  private async daysOf({ startDate, endDate }: Period, book: Book, call: Call): Promise<Days | undefined> {
    const within = { startDate: startDate ?? undefined, endDate: endDate ?? undefined };
    const days = await this.entries.days(queryOf(within, book, call.currency));
    if (!days) return undefined;
    const firstMonth = `${days.first.slice(0, 7)}-01`;
    const isKeptByThen =
      startDate &&
      (startDate >= firstMonth || (await this.entries.any({ ...visibleIn(book), date: { $lt: startDate } })));
    const latest = days.last > call.today ? days.last : call.today;
    return {
      startDate: isKeptByThen ? startDate : firstMonth,
      endDate: endDate && endDate < latest ? endDate : latest,
    };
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
