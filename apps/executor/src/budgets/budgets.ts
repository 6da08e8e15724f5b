import { Injectable } from '#toolkit';
import type { Book, BudgetRecord } from '../core/book/book.js';
import { limitIn, termsIn } from '../core/book/budget-limits.js';
import { Entries, type Sum } from '../core/entry/entries.js';
import { type EntryFacts, type EntryQuery, visibleIn } from '../core/entry/entry.js';
import { groupBy } from '../core/group-by.js';
import type { Converter } from '../rates/conversion.js';
import { Rates } from '../rates/rates.js';
import { converterFor, convertSums } from '../summary/convert-sums.js';
import { totalIn, totalsOf } from '../summary/totals.js';
import { lastDayOf, periodOfBudget, periodsOf } from './budget-periods.js';
import { budgetState, type BudgetStatus, covers } from './budget-status.js';

@Injectable()
export class Budgets {
  constructor(
    private readonly entries: Entries,
    private readonly rates: Rates,
  ) {}

  /** Of those that have a limit in the month. It is one query for any number, unless other currencies were spent. */
  async statuses(all: BudgetRecord[], month: string, book: Book): Promise<BudgetStatus[]> {
    const budgets = all.filter((budget) => limitIn(budget, month) > 0);
    if (budgets.length === 0) return [];
    const periods = new Map(budgets.map((budget) => [budget, periodsOf(budget, month)]));
    const ends = [...periods].flatMap(([budget, own]) => [`${own.at(-1)}-01`, lastDayOf(budget, own[0]!)]).sort();
    const query: EntryQuery = {
      ...visibleIn(book),
      date: { $gte: ends[0]!, $lte: ends.at(-1)! },
      type: { $in: ['expense', 'refund'] },
    };
    /** For each of the budget's periods. */
    const counted = (budget: BudgetRecord, sums: Sum[]): Sum[][] => {
      const own = sums.filter((sum) => counts(budget, sum, sum.period!.slice(0, 7), book));
      const byPeriod = groupBy(own, ({ period }) => periodOfBudget(budget, period!));
      return periods.get(budget)!.map((period) => byPeriod.get(period) ?? []);
    };
    const byMonth = await this.entries.sums(query, { by: 'month' });
    const needsRates = budgets.some((budget) =>
      counted(budget, byMonth).some((sums) => sums.some(({ currency }) => currency !== budget.currency)),
    );
    const byDay = needsRates ? await this.entries.sums(query, { by: 'day', withCharged: true }) : undefined;

    const converters = new Map<string, Converter>();
    for (const to of new Set(budgets.map(({ currency }) => currency))) {
      if (byDay) converters.set(to, await converterFor(byDay, to, book, this.rates));
    }
    return budgets.map((budget) => {
      const { category, currency, every } = budget;
      const { limitMinor, carriesOver } = termsIn(budget, month);
      const parts = counted(budget, byDay ?? byMonth).map((sums) =>
        byDay ? convertSums(sums, converters.get(currency)!) : { converted: sums, unconverted: [] },
      );
      const spent = parts.map(({ converted }) => totalIn(currency, converted).spent);
      const left = periods.get(budget)!.map((period, index) => limitIn(budget, period) - spent[index]!);
      const unconverted = parts.flatMap((part) => part.unconverted);
      return {
        category,
        currency,
        every,
        month,
        limitMinor,
        carriedMinor: carriesOver && left.slice(1).reduce((sum, minor) => sum + minor, 0),
        spentMinor: spent[0]!,
        unconverted: totalsOf(unconverted, currency).flatMap((total) =>
          total.spent ? { currency: total.currency, amountMinor: total.spent } : [],
        ),
      };
    });
  }

  /** The budgets that a stored expense counts against, and that are near or past their limit in its month. */
  async warnings({ type, currency, lines, date }: EntryFacts, book: Book): Promise<BudgetStatus[]> {
    if (type !== 'expense') return [];
    const month = date.slice(0, 7);
    const touched = book.budgets.all.filter((budget) =>
      lines.some(({ category }) => category && counts(budget, { category, currency }, month, book)),
    );
    const isLeftOut = (status: BudgetStatus): boolean =>
      lines[0]!.charged?.currency !== status.currency && status.unconverted.some((sum) => sum.currency === currency);
    return (await this.statuses(touched, month, book)).filter(
      (status) => budgetState(status) !== 'ok' && !isLeftOut(status),
    );
  }
}

/** Spending in another currency counts too, unless that currency has a budget of its own for the same thing. */
function counts(
  budget: BudgetRecord,
  { category, currency }: Pick<Sum, 'category' | 'currency'>,
  month: string,
  book: Book,
): boolean {
  if (!covers(budget, category, book.categories)) return false;
  return currency === budget.currency || limitIn(book.limitsOf({ ...budget, currency }), month) === 0;
}
