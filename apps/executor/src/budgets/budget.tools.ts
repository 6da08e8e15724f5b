import type { GetBudgetsArgs, ResultOf, SetBudgetArgs } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { type Call, Describe, Grounded, inLanguage, IsMonth, IsNumber, IsOptional, Min, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument, IsCurrencyCode, IsName, minorOf } from '../calls/fields.js';
import { budgetKey } from '../core/book/book.js';
import { ChangeLog } from '../core/change/change-log.js';
import { sentences } from '../wording/phrases.js';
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
    const { category: name, currency = call.currency } = args;
    const after = minorOf('amount', args.amount, currency, locale);

    return this.access.write(args, call, async (book) => {
      const { categories } = book;
      const scope = { category: name ? categories.resolve(name) : null, currency };
      const before = book.limitOf(scope);
      const what = budgetName(scope, categories, locale);
      if (!before && !after) {
        throw nothingToChange(locale, `没有设置过 ${currency} 的${what}。`, `There is no ${what} in ${currency}.`);
      }
      if (!before && book.budgets.all.length >= MAX_BUDGETS)
        throw bookIsFull(locale, MAX_BUDGETS, ['个预算', 'budgets']);
      book.setLimit(scope, after);
      const changeId = await this.changeLog.commit(book, call, { kind: 'set_budget' });
      const budget = book.budgets.get(budgetKey(scope));
      if (!budget) return { message: inLanguage(locale, `已取消${what}。`, `Removed the ${what}.`), changeId, budget };

      const statuses = await this.budgets.statuses([budget], call.today.slice(0, 7), book);
      const limit = formatMoney(after, currency, locale);
      return {
        message: sentences(
          locale,
          inLanguage(locale, `${what}已设为每月 ${limit}`, `Set the ${what} to ${limit} a month`),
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
    const { month = call.today.slice(0, 7) } = args;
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
