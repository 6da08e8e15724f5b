import type { BillRow } from '#ledger/bills';
import type { ItemType } from '#ledger/api';
import { type Categories, OTHER } from '../../core/book/categories.js';
import { MAX_NAME_LENGTH } from '../../core/book/names.js';
import { categoryByWords } from '../../matching/corrections.js';
import type { MerchantCategory } from './import-queries.js';

/** More than any bank or wallet has. A column that goes past it holds something else. */
const MAX_NEW_CATEGORIES = 60;
/** What bills put in the category's place when they only repeat the row's type. */
const NO_CATEGORY = /^(?:退款|收入|支出|refunds?|income|expenses?|payment\/credit|payments and credits)?$/i;

const keyOf = (merchant: string, type: ItemType): string => `${type === 'refund' ? 'expense' : type} ${merchant}`;

/** Gives a row the category that its merchant last had, else the bill's own, else one from keywords. */
export class RowCategories {
  private readonly inBook = new Map<string, string>();
  private readonly ofPurchases = new Map<string, string>();
  private readonly clues = new Map<string, string>();
  private created = 0;

  constructor(private readonly categories: Categories) {}

  /** A later call overrules an earlier one. */
  learn({ merchant, type, category }: MerchantCategory): void {
    if (category !== OTHER) this.inBook.set(keyOf(merchant, type), category);
  }

  /** Ask for refunds last: each takes the category of its merchant's purchase, so that the two cancel out there. */
  of(row: BillRow): string {
    return (row.source === 'tallyline' || row.account?.isExact ? this.verbatim(row) : undefined) ?? this.likely(row);
  }

  /** The category that the bill itself gives a row, by a column or by its word for the kind of payment. */
  clueOf({ category, kind, type }: BillRow): string | undefined {
    const label = `${type} ${category} ${kind}`;
    if (!this.clues.has(label)) {
      const named = NO_CATEGORY.test(category) ? undefined : this.categories.find(category);
      this.clues.set(label, named ?? categoryByWords(type, kind));
    }
    const clue = this.clues.get(label);
    return clue === OTHER ? undefined : clue;
  }

  private likely(row: BillRow): string {
    const key = keyOf(row.merchant, row.type);
    const category =
      this.inBook.get(key) ??
      (row.type === 'refund' ? this.ofPurchases.get(key) : undefined) ??
      this.billsOwn(row.category) ??
      categoryByWords(row.type, `${row.title} ${row.kind}`);
    if (row.type === 'expense' && row.merchant) this.ofPurchases.set(key, category);
    return category;
  }

  /** What the user filed in a book of their own keeps its very category, even one whose name is an alias of another here. */
  private verbatim({ category, source, type }: BillRow): string | undefined {
    const isOurs = source === 'tallyline';
    if (!isOurs && type === 'transfer') return 'transfers';
    const found = isOurs ? this.categories.ownerOf(category) : this.categories.named(category);
    return found ?? this.create(category);
  }

  private billsOwn(name: string): string | undefined {
    if (NO_CATEGORY.test(name)) return undefined;
    const key = this.categories.find(name) ?? (this.created < MAX_NEW_CATEGORIES ? this.create(name) : undefined);
    return key === OTHER ? undefined : key;
  }

  private create(name: string): string | undefined {
    const fits = name !== '' && [...name].length <= MAX_NAME_LENGTH;
    if (!fits || this.categories.isFull) return undefined;
    this.created++;
    return this.categories.add(name, { incidental: true });
  }
}
