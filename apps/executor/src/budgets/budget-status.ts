import type { Budget } from '#ledger/api';
import { formatMoney, toMajor } from '#ledger/money';
import { inLanguage } from '#toolkit';
import type { BudgetRecord, BudgetScope } from '../core/book/book.js';
import type { Categories } from '../core/book/categories.js';
import type { Sum } from '../core/entry/entries.js';
import { totalIn } from '../summary/totals.js';
import { labelled, monthInWords, semicolons } from '../wording/phrases.js';

const NEAR_PERCENT = 80;
const BUDGETS_NAMED = 10;

/** A budget in one month. */
export interface BudgetStatus extends BudgetRecord {
  month: string;
  spentMinor: number;
}

export const covers = ({ category }: BudgetScope, key: string, categories: Categories): boolean =>
  category === null || category === categories.current(key);

export function statusOf(budget: BudgetRecord, month: string, sums: Sum[], categories: Categories): BudgetStatus {
  const covered = sums.filter(({ category }) => covers(budget, category, categories));
  return { ...budget, month, spentMinor: totalIn(budget.currency, covered).spent };
}

const percentOf = ({ spentMinor, limitMinor }: BudgetStatus): number => Math.floor((spentMinor * 100) / limitMinor);

export function budgetState(status: BudgetStatus): Budget['state'] {
  if (status.spentMinor > status.limitMinor) return 'over';
  return percentOf(status) >= NEAR_PERCENT ? 'near' : 'ok';
}

export function budgetView(status: BudgetStatus, categories: Categories): Budget {
  const { category, currency, month, limitMinor, spentMinor } = status;
  return {
    category: category && categories.nameOf(category),
    currency,
    month,
    amount: toMajor(limitMinor, currency),
    spent: toMajor(spentMinor, currency),
    remaining: toMajor(limitMinor - spentMinor, currency),
    percent: percentOf(status),
    state: budgetState(status),
  };
}

export function budgetName({ category }: BudgetScope, categories: Categories, locale: string): string {
  const name = category ? categories.labelOf(category) : inLanguage(locale, '总', 'overall');
  return inLanguage(locale, `${name}预算`, `${name} budget`);
}

/** For budgets of one month. */
export function statusesInWords(statuses: BudgetStatus[], categories: Categories, locale: string): string | undefined {
  const named = statuses.slice(0, BUDGETS_NAMED).map((status) => statusInWords(status, categories, locale));
  return statuses[0] && labelled(locale, monthInWords(statuses[0].month, locale), semicolons(locale, named));
}

function statusInWords(status: BudgetStatus, categories: Categories, locale: string): string {
  const { limitMinor, spentMinor, currency } = status;
  const name = budgetName(status, categories, locale);
  const [limit, spent, gap] = [limitMinor, spentMinor, Math.abs(limitMinor - spentMinor)].map((minor) =>
    formatMoney(minor, currency, locale),
  );
  const percent = percentOf(status);
  return spentMinor > limitMinor
    ? inLanguage(locale, `${name} ${limit} 已超支 ${gap}`, `${gap} over the ${name} of ${limit}`)
    : inLanguage(
        locale,
        `${name} ${limit} 已用 ${spent}（${percent}%），还剩 ${gap}`,
        `${spent} (${percent}%) of the ${limit} ${name} used, ${gap} left`,
      );
}
