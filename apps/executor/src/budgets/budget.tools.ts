import type { GetBudgetsArgs, ResultOf, SetBudgetArgs } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import {
  type Call,
  Describe,
  Grounded,
  inLanguage,
  IsBoolean,
  IsIn,
  IsMonth,
  IsNumber,
  IsOptional,
  Min,
  Tool,
  Tools,
} from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument, IsCurrencyCode, IsName, minorOf } from '../calls/fields.js';
import { type Book, budgetKey, type BudgetScope } from '../core/book/book.js';
import { limitIn, NO_LIMITS, termsIn, withTermsFrom } from '../core/book/budget-limits.js';
import { ChangeLog } from '../core/change/change-log.js';
import { serverDay } from '../wording/period.js';
import { monthInWords, sentences } from '../wording/phrases.js';
import { bookIsFull, nothingToChange } from '../wording/refusals.js';
import { periodOfBudget } from './budget-periods.js';
import { budgetName, type BudgetStatus, budgetView, percentOf, statusesInWords } from './budget-status.js';
import { Budgets } from './budgets.js';

const MAX_BUDGETS = 200;

export class SetBudget extends BookArgument implements SetBudgetArgs {
  @Describe('The limit. 0 removes it.')
  @IsNumber()
  @Min(0)
  amount!: number;

  @Describe('Leave out for all spending.')
  @IsOptional()
  @IsName()
  category?: string;

  @IsOptional() @IsCurrencyCode() currency?: string;

  @Describe('Default month.')
  @IsOptional()
  @IsIn(['month', 'year'])
  every?: 'month' | 'year';

  @Describe('What is left passes to the next month or year (结转).')
  @IsOptional()
  @IsBoolean()
  carryOver?: boolean;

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

  @Tool({
    name: 'set_budget',
    description: 'Sets a monthly or yearly budget (预算).',
    effect: 'write',
    destructive: true,
  })
  async set(args: SetBudget, call: Call): Promise<ResultOf<'set_budget'>> {
    const { locale } = call;
    const { category: name, currency = call.currency, month = serverDay(call).slice(0, 7) } = args;
    const after = minorOf('amount', args.amount, currency, locale);

    return this.access.write(args, call, async (book) => {
      const { categories } = book;
      const scope = scopeOf({ category: name ? categories.resolve(name) : null, currency }, args.every, month, book);
      const [key, before] = [budgetKey(scope), book.budgets.get(budgetKey(scope))];
      const what = budgetName(scope, categories, locale);
      if (!before && after && book.budgets.all.length >= MAX_BUDGETS)
        throw bookIsFull(locale, MAX_BUDGETS, ['个预算', 'budgets']);
      // A first limit also serves to measure the months that have passed.
      const isForAllMonths = !before && !args.month;
      const earlier = before ?? (isForAllMonths ? { limitMinor: after } : NO_LIMITS);
      const carriesOver = (args.carryOver ?? termsIn(earlier, month).carriesOver) || undefined;
      book.setLimits(scope, withTermsFrom(earlier, periodOfBudget(scope, month), { limitMinor: after, carriesOver }));
      if (!after && book.budgets.has(key, before)) {
        throw nothingToChange(locale, `没有设置过 ${currency} 的${what}。`, `There is no ${what} in ${currency}.`);
      }
      const changeId = await this.changeLog.commit(book, call, { kind: 'set_budget' });
      const year = month.slice(0, 4);
      const when = scope.every ? inLanguage(locale, `${year}年`, year) : monthInWords(month, locale);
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
          inLanguage(
            locale,
            `${from}${what}已设为每${scope.every ? '年' : '月'} ${limit}`,
            `Set the ${what} to ${limit} a ${scope.every ?? 'month'}${from}`,
          ),
          carriesOver && inLanguage(locale, '结余和超支会结转', 'What is left or overspent carries over'),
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

/** "Make the travel budget 5,000" means the yearly one, where there is no other. */
function scopeOf(monthly: BudgetScope, every: SetBudget['every'], month: string, book: Book): BudgetScope {
  const yearly: BudgetScope = { ...monthly, every: 'year' };
  const holds = (scope: BudgetScope): boolean => limitIn(book.limitsOf(scope), month) > 0;
  return every === 'year' || (!every && holds(yearly) && !holds(monthly)) ? yearly : monthly;
}

const overallThenFullest = (a: BudgetStatus, b: BudgetStatus): number =>
  Number(b.category === null) - Number(a.category === null) || percentOf(b) - percentOf(a);
