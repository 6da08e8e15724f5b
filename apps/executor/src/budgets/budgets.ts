import { type Call, Injectable } from '#toolkit';
import { queryOf } from '../items/item-filter.js';
import type { ItemFacts } from '../items/item.js';
import { Items } from '../items/items.js';
import type { Ledger } from '../ledger/ledger.js';
import { budgetState, type BudgetStatus, covers, statusOf } from './budget-status.js';
import type { Budget } from './budget.js';

@Injectable()
export class Budgets {
  constructor(private readonly items: Items) {}

  /** One query for any number of budgets, and none where there is no budget. */
  async statuses(budgets: readonly Budget[], month: string, ledger: Ledger, call: Call): Promise<BudgetStatus[]> {
    if (budgets.length === 0) return [];
    const sums = await this.items.sums(queryOf({ month }, ledger, call));
    return budgets.map((budget) => statusOf(budget, month, sums, ledger.categories));
  }

  /** The budgets that a stored expense counts against, and that are near or past their limit in its month. */
  async warnings(item: ItemFacts, ledger: Ledger, call: Call): Promise<BudgetStatus[]> {
    if (item.type !== 'expense') return [];
    const touched = ledger.budgets.filter(
      (budget) => budget.currency === item.currency && covers(budget, item.category, ledger.categories),
    );
    const statuses = await this.statuses(touched, item.date.slice(0, 7), ledger, call);
    return statuses.filter((status) => budgetState(status) !== 'ok');
  }
}
