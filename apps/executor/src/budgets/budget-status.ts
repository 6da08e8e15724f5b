import type { Budget } from '#ledger/api';
import { formatMoney, toMajor } from '#ledger/money';
import { inLanguage } from '#toolkit';
import type { BudgetScope } from '../core/book/book.js';
import type { Categories } from '../core/book/categories.js';
import type { Amount } from '../core/entry/lines.js';
import { commas, labelled, monthInWords, semicolons } from '../wording/phrases.js';

const NEAR_PERCENT = 80;
const BUDGETS_NAMED = 10;

/** A budget in one month. */
export interface BudgetStatus extends BudgetScope {
  month: string;
  limitMinor: number;
  /** Absent unless it carries over. */
  carriedMinor?: number;
  spentMinor: number;
  /** Spending in other currencies that is in neither of those, for want of a rate. */
  unconverted: Amount[];
}

export const covers = ({ category }: BudgetScope, key: string, categories: Categories): boolean =>
  category === null || category === categories.current(key);

const availableOf = ({ limitMinor, carriedMinor = 0 }: BudgetStatus): number => limitMinor + carriedMinor;

/** Where earlier overspending has left nothing, all is used. */
export const percentOf = (status: BudgetStatus): number =>
  availableOf(status) > 0 ? Math.floor((status.spentMinor * 100) / availableOf(status)) : 100;

export function budgetState(status: BudgetStatus): Budget['state'] {
  if (status.spentMinor > availableOf(status)) return 'over';
  return percentOf(status) >= NEAR_PERCENT ? 'near' : 'ok';
}

export function budgetView(status: BudgetStatus, categories: Categories): Budget {
  const { category, currency, month, every, limitMinor, carriedMinor, spentMinor, unconverted } = status;
  return {
    category: category && categories.nameOf(category),
    currency,
    month,
    every,
    amount: toMajor(limitMinor, currency),
    carried: carriedMinor && toMajor(carriedMinor, currency),
    spent: toMajor(spentMinor, currency),
    remaining: toMajor(availableOf(status) - spentMinor, currency),
    percent: percentOf(status),
    state: budgetState(status),
    ...(unconverted.length > 0 && {
      unconverted: unconverted.map((sum) => ({
        currency: sum.currency,
        amount: toMajor(sum.amountMinor, sum.currency),
      })),
    }),
  };
}

export function budgetName({ category, every }: BudgetScope, categories: Categories, locale: string): string {
  const name = category ? categories.labelOf(category) : inLanguage(locale, '总', 'overall');
  return inLanguage(locale, `${name}${every ? '年度' : ''}预算`, `${every ? 'yearly ' : ''}${name} budget`);
}

/** For budgets of one month. */
export function statusesInWords(statuses: BudgetStatus[], categories: Categories, locale: string): string | undefined {
  const named = statuses
    .slice(0, BUDGETS_NAMED)
    .map(
      (status) =>
        statusInWords(status, categories, locale) + carriedInWords(status, locale) + leftOutInWords(status, locale),
    );
  return statuses[0] && labelled(locale, monthInWords(statuses[0].month, locale), semicolons(locale, named));
}

function statusInWords(status: BudgetStatus, categories: Categories, locale: string): string {
  const [{ spentMinor, currency }, limitMinor] = [status, availableOf(status)];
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

function carriedInWords({ carriedMinor, currency }: BudgetStatus, locale: string): string {
  if (!carriedMinor) return '';
  const amount = formatMoney(Math.abs(carriedMinor), currency, locale);
  return carriedMinor > 0
    ? inLanguage(locale, `（含此前结余 ${amount}）`, ` (with ${amount} carried over)`)
    : inLanguage(locale, `（已扣除此前超支 ${amount}）`, ` (after ${amount} overspent before)`);
}

function leftOutInWords({ unconverted }: BudgetStatus, locale: string): string {
  const amounts = commas(
    locale,
    unconverted.map(({ amountMinor, currency }) => formatMoney(amountMinor, currency, locale)),
  );
  return (
    amounts && inLanguage(locale, `（另有 ${amounts} 没有汇率而未计入）`, ` (without ${amounts}, for want of a rate)`)
  );
}
