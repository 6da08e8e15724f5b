import { type Call, Describe, IsDay, IsIn, IsMonth, IsOptional, type Outcome, Tool, Tools } from '#toolkit';
import { filterInWords } from '../items/filter-in-words.js';
import { BasicFilter, queryOf } from '../items/item-filter.js';
import { Items } from '../items/items.js';
import { Ledgers } from '../ledger/ledgers.js';
import { labelled, sentences } from '../wording/phrases.js';
import { exactly, limitReached } from '../wording/refusals.js';
import { type Period, periodOf } from './period.js';
import { differenceInWords, peakInWords, topCategoriesInWords, totalsInWords } from './summary-in-words.js';
import { type Difference, differenceOf, type PeriodTotal, periodTotals, type Summary, summaryOf } from './summary.js';

/** Ten years of days. */
const MOST_PERIODS = 3700;
const COMPARE_FIELDS = ['compareMonth', 'compareStartDate', 'compareEndDate'] as const;

export class GetSummary extends BasicFilter {
  @Describe('Also give the totals of each day or month.')
  @IsOptional()
  @IsIn(['day', 'month'])
  groupBy?: 'day' | 'month';

  @Describe('Only if the user asks to compare: the other month, YYYY-MM.')
  @IsOptional()
  @IsMonth()
  compareMonth?: string;

  @Describe('Instead of compareMonth: first day of the other range.')
  @IsOptional()
  @IsDay()
  compareStartDate?: string;

  @Describe('Last day of that range.')
  @IsOptional()
  @IsDay()
  compareEndDate?: string;
}

interface SummaryResult extends Outcome, Period, Summary {
  byPeriod?: PeriodTotal[];
  comparison?: Period & Summary & { difference: Difference };
}

@Tools()
export class SummaryTools {
  constructor(
    private readonly ledgers: Ledgers,
    private readonly items: Items,
  ) {}

  @Tool({
    name: 'get_summary',
    description:
      'How much was spent and earned (汇总, 花了多少): totals and sums by category for a month, a range or all time. Can compare two periods.',
    effect: 'read',
  })
  async summarise(args: GetSummary, call: Call): Promise<SummaryResult> {
    const { locale, currency } = call;
    const { category, keyword, groupBy } = args;
    const other = { month: args.compareMonth, startDate: args.compareStartDate, endDate: args.compareEndDate };
    const otherPeriod = periodOf(other, locale, COMPARE_FIELDS);
    const ledger = await this.ledgers.read(call);
    const { categories } = ledger;
    const sums = await this.items.sums(queryOf(args, ledger, call), groupBy);
    const compared = Object.values(other).some(Boolean)
      ? await this.items.sums(queryOf({ ...other, category, keyword }, ledger, call))
      : undefined;

    return exactly(locale, () => ({
      message: sentences(
        locale,
        labelled(locale, filterInWords(args, categories, call), totalsInWords(sums, call)),
        !category && topCategoriesInWords(sums, categories, call),
        groupBy && peakInWords(sums, groupBy, call),
        compared && differenceInWords(sums, compared, otherPeriod, call),
      ),
      ...periodOf(args, locale),
      ...summaryOf(sums, categories, currency),
      byPeriod: groupBy && withinLimit(periodTotals(sums), locale),
      comparison: compared && {
        ...otherPeriod,
        ...summaryOf(compared, categories, currency),
        difference: differenceOf(sums, compared, categories, currency),
      },
    }));
  }
}

function withinLimit(rows: PeriodTotal[], locale: string): PeriodTotal[] {
  if (rows.length <= MOST_PERIODS) return rows;
  throw limitReached(
    locale,
    `结果超过 ${MOST_PERIODS} 行，请缩小范围或按月汇总。`,
    `That makes over ${MOST_PERIODS} rows. Ask for a shorter period, or group by month.`,
  );
}
