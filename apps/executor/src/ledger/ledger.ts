import { Schema, type Types } from '#toolkit';
import type { Budget, BudgetScope } from '../budgets/budget.js';
import { Categories, type CategoryRecord } from '../categories/categories.js';
import type { ItemQuery } from '../items/item.js';

export const LEDGER = 'Ledger';

/** All that is small about one user's ledger, so that a write learns it in one round trip. */
export interface StoredLedger {
  userId: string;
  /** The number of the latest change. */
  seq: number;
  categories?: CategoryRecord[];
  budgets?: Budget[];
  /** The batches that are published and not undone. */
  batches?: Types.ObjectId[];
}

export const ledgerSchema = new Schema<StoredLedger>(
  {
    userId: { type: String, unique: true },
    seq: Number,
    categories: Schema.Types.Mixed,
    budgets: Schema.Types.Mixed,
    batches: Schema.Types.Mixed,
  },
  { versionKey: false },
);

/** One user's ledger as a call sees it. What a write changes here is saved when it records its change. */
export class Ledger {
  readonly userId: string;
  readonly seq: number;
  readonly categories: Categories;
  budgets: readonly Budget[];
  batches: readonly Types.ObjectId[];
  private edited = false;

  constructor({ userId, seq, categories = [], budgets = [], batches = [] }: StoredLedger, locale: string) {
    this.userId = userId;
    this.seq = seq;
    this.categories = new Categories(categories, locale);
    this.budgets = budgets;
    this.batches = batches;
  }

  get changed(): boolean {
    return this.edited || this.categories.changed;
  }

  /** Matches the present version of each of the user's entries, deleted ones included. */
  get present(): ItemQuery {
    const batches = [...this.batches];
    return { userId: this.userId, batchId: { $in: [null, ...batches] }, replacedIn: { $nin: batches } };
  }

  /** Matches the entries that the user sees. Every query of entries starts from this or from `present`. */
  get visible(): ItemQuery {
    return { ...this.present, deleted: false };
  }

  /** Whether categories and budgets agree with each other. */
  get sound(): boolean {
    const { sound, keys } = this.categories;
    return sound && this.budgets.every(({ category }) => category === null || keys.includes(category));
  }

  setPublished(batchId: Types.ObjectId, published: boolean): void {
    this.batches = [...this.batches.filter((id) => !id.equals(batchId)), ...(published ? [batchId] : [])];
    this.edited = true;
  }

  /** Zero where there is no such budget. */
  limitOf(scope: BudgetScope): number {
    return this.budgets.find((budget) => sameScope(budget, scope))?.limitMinor ?? 0;
  }

  setLimit({ category, currency }: BudgetScope, limitMinor: number): void {
    const others = this.budgets.filter((budget) => !sameScope(budget, { category, currency }));
    this.budgets = limitMinor ? [...others, { category, currency, limitMinor }] : others;
    this.edited = true;
  }
}

const sameScope = (a: BudgetScope, b: BudgetScope): boolean => a.category === b.category && a.currency === b.currency;
