import { Injectable } from '#toolkit';
import type { Book, BudgetRecord } from '../core/book/book.js';
import { limitIn } from '../core/book/budget-limits.js';
import { Entries, type Sum } from '../core/entry/entries.js';
import { type EntryFacts, type EntryQuery, visibleIn } from '../core/entry/entry.js';
import type { Converter } from '../rates/conversion.js';
import { Rates } from '../rates/rates.js';
import { converterFor, convertSums } from '../summary/convert-sums.js';
import { totalIn, totalsOf } from '../summary/totals.js';
import { monthRange } from '../wording/period.js';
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
    const { startDate, endDate } = monthRange(month);
    const query: EntryQuery = {
      ...visibleIn(book),
      date: { $gte: startDate!, $lte: endDate! },
      type: { $in: ['expense', 'refund'] },
    };
    const counted = (budget: BudgetRecord, sums: Sum[]): Sum[] =>
      sums.filter((sum) => counts(budget, sum, month, book));
    const plain = await this.entries.sums(query);
    const needsRates = budgets.some((budget) =>
      counted(budget, plain).some(({ currency }) => currency !== budget.currency),
    );
    const byDay = needsRates ? await this.entries.sums(query, { by: 'day', withCharged: true }) : undefined;

    const converters = new Map<string, Converter>();
    for (const to of new Set(budgets.map(({ currency }) => currency))) {
      if (byDay) converters.set(to, await converterFor(byDay, to, book, this.rates));
    }
    return budgets.map((budget) => {
      const { category, currency } = budget;
      const { converted, unconverted } = byDay
        ? convertSums(counted(budget, byDay), converters.get(currency)!)
        : { converted: counted(budget, plain), unconverted: [] };
      return {
        category,
        currency,
        month,
        limitMinor: limitIn(budget, month),
        spentMinor: totalIn(currency, converted).spent,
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
  return currency === budget.currency || limitIn(book.limitsOf({ category: budget.category, currency }), month) === 0;
}
