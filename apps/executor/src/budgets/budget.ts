/** What a budget is for: one category or (null) all spending, in one currency. */
export interface BudgetScope {
  category: string | null;
  currency: string;
}

/** A limit that holds for every month. */
export interface Budget extends BudgetScope {
  limitMinor: number;
}
