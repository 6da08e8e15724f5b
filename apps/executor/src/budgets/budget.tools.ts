import type { GetBudgetsArgs, ResultOf, SetBudgetArgs } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { type Call, Describe, Grounded, inLanguage, IsMonth, IsNumber, IsOptional, Min, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument, IsCurrencyCode, IsName, minorOf } from '../calls/fields.js';
import { budgetKey } from '../core/book/book.js';
import { NO_LIMITS, withLimitFrom } from '../core/book/budget-limits.js';
import { ChangeLog } from '../core/change/change-log.js';
import { serverDay } from '../wording/period.js';
import { monthInWords, sentences } from '../wording/phrases.js';
import { bookIsFull, nothingToChange } from '../wording/refusals.js';
import { budgetName, type BudgetStatus, budgetView, statusesInWords } from './budget-status.js';
import { Budgets } from './budgets.js';

const MAX_BUDGETS = 200;

export class SetBudget extends BookArgument implements SetBudgetArgs {
  @Describe('The limit for each month. 0 removes it.')
  @IsNumber()
  @Min(0)
  amount!: number;

  @Describe('Leave out for all spending.')
  @IsOptional()
  @IsName()
  category?: string;

  @IsOptional() @IsCurrencyCode() currency?: string;

  @Describe('From when it holds, YYYY-MM. Default this month.')
  @IsOptional()
  @IsMonth()
  month?: string;
}

export class GetBudgets extends BookArgument implements GetBudgetsArgs {
  @Describe('YYYY-MM. Default this month.')
  @IsOptional()
  @IsMonth()
  @Grounded('month')
  month?: string;
}

@Tools()
export class BudgetTools {
  constructor(
    private readonly access: BookAccess,
    private readonly budgets: Budgets,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({ name: 'set_budget', description: 'Sets a monthly budget (预算).', effect: 'write', destructive: true })
  async set(args: SetBudget, call: Call): Promise<ResultOf<'set_budget'>> {
    const { locale } = call;
    const { category: name, currency = call.currency, month = serverDay(call).slice(0, 7) } = args;
    const after = minorOf('amount', args.amount, currency, locale);

    return this.access.write(args, call, async (book) => {
      const { categories } = book;
      const scope = { category: name ? categories.resolve(name) : null, currency };
      const [key, before] = [budgetKey(scope), book.budgets.get(budgetKey(scope))];
      const what = budgetName(scope, categories, locale);
      if (!before && after && book.budgets.all.length >= MAX_BUDGETS)
        throw bookIsFull(locale, MAX_BUDGETS, ['个预算', 'budgets']);
      // A first limit also serves to measure the months that have passed.
      const isForAllMonths = !before && !args.month;
      book.setLimits(scope, isForAllMonths ? { limitMinor: after } : withLimitFrom(before ?? NO_LIMITS, month, after));
      if (!after && book.budgets.has(key, before)) {
        throw nothingToChange(locale, `没有设置过 ${currency} 的${what}。`, `There is no ${what} in ${currency}.`);
      }
      const changeId = await this.changeLog.commit(book, call, { kind: 'set_budget' });
      const when = monthInWords(month, locale);
      const from = isForAllMonths ? '' : inLanguage(locale, `${when}起，`, ` from ${when} on`);
      if (!after)
        return {
          message: inLanguage(locale, `${from}已取消${what}。`, `Removed the ${what}${from}.`),
          changeId,
          budget: null,
        };

      const statuses = await this.budgets.statuses([book.budgets.get(key)!], month, book);
      const limit = formatMoney(after, currency, locale);
      return {
        message: sentences(
          locale,
          inLanguage(locale, `${from}${what}已设为每月 ${limit}`, `Set the ${what} to ${limit} a month${from}`),
          categories.hasNew && inLanguage(locale, '这是新建的分类', 'That is a new category'),
          statusesInWords(statuses, categories, locale),
        ),
        changeId,
        budget: budgetView(statuses[0]!, categories),
      };
    });
  }

  @Tool({ name: 'get_budgets', description: 'How much of each budget is used and left.', effect: 'read' })
  async get(args: GetBudgets, call: Call): Promise<ResultOf<'get_budgets'>> {
    const { locale } = call;
    const { month = serverDay(call).slice(0, 7) } = args;
    return this.access.read(args, call, async (book) => {
      const statuses = (await this.budgets.statuses(book.budgets.all, month, book)).sort(overallThenFullest);
      const words = statusesInWords(statuses, book.categories, locale);
      return {
        message: sentences(locale, words ?? inLanguage(locale, '还没有设置预算', 'No budget is set')),
        month,
        budgets: statuses.map((status) => budgetView(status, book.categories)),
      };
    });
  }
}

const overallThenFullest = (a: BudgetStatus, b: BudgetStatus): number =>
  Number(b.category === null) - Number(a.category === null) ||
  b.spentMinor / b.limitMinor - a.spentMinor / a.limitMinor;
