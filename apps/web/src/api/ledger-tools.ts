// Tools announce themselves at run time, so the OpenAPI document cannot describe them. These are the parts that the
// page uses, and the browser tests hold them against the real ledger.

export const ITEM_TYPES = ['expense', 'income', 'refund', 'transfer'] as const;
export type ItemType = (typeof ITEM_TYPES)[number];

export interface ItemFields {
  type: ItemType;
  category: string;
  amount: number;
  currency: string;
  title: string;
  date: string;
  remark: string;
}

export interface Item extends ItemFields {
  id: string;
}

export interface Range {
  startDate?: string;
  endDate?: string;
}

export interface ItemFilter extends Range {
  category?: string;
  keyword?: string;
  type?: ItemType;
}

export interface Total {
  currency: string;
  expense: number;
  income: number;
  refund: number;
  spent: number;
}

export interface Summary {
  startDate: string | null;
  endDate: string | null;
  count: number;
  totals: Total[];
  byCategory: { category: string; type: ItemType; currency: string; amount: number }[];
  byPeriod?: (Total & { period: string })[];
  comparison?: { difference: { totals: (Total & { spentPercent: number | null })[] } };
}

export interface Budget {
  /** Null for all spending. */
  category: string | null;
  currency: string;
  amount: number;
  spent: number;
  remaining: number;
  percent: number;
  state: 'ok' | 'near' | 'over';
}

export interface Change {
  changeId: string;
  kind: string;
  description: string;
  at: string;
  undone: boolean;
  before?: Item | null;
  after?: Item | null;
}

export type BillRow = { row: number } & Pick<Item, 'date' | 'type' | 'amount' | 'currency' | 'title'>;

export interface ImportReport {
  dryRun: boolean;
  source: 'alipay' | 'wechat' | 'tallyline' | 'bank';
  imported: number;
  duplicates: number;
  merged: number;
  skippedCount: number;
  skipped: { row: number; reason: string }[];
  possibleDuplicateCount: number;
  possibleDuplicates: (BillRow & { item: Pick<Item, 'date' | 'title'> })[];
  totals: Total[];
  sample?: (BillRow & { category: string })[];
  warnings: string[];
  changeId?: string;
}

export const BILL_COLUMNS = ['date', 'description', 'amount', 'debit', 'credit', 'direction'] as const;

/** What the user can say where a bill leaves something open. */
export interface BillAnswers {
  dateOrder?: string;
  decimalMark?: string;
  positiveIs?: string;
  currency?: string;
  encoding?: string;
  sheet?: string;
  columns?: Partial<Record<(typeof BILL_COLUMNS)[number], string>>;
}

export type OnMatch = 'keep' | 'merge';
export type ExportFormat = 'csv' | 'xlsx';

interface Written {
  changeId: string;
}

export interface ItemWritten extends Written {
  item: Item;
  previous?: Item;
  /** Those that the entry brought near or past their limit. */
  budgets?: Budget[];
}

interface Tool<Args, Result> {
  args: Args;
  result: Result;
}

export interface LedgerTools {
  create_item: Tool<ItemFields, ItemWritten>;
  update_item: Tool<Partial<ItemFields> & { id: string }, ItemWritten>;
  delete_item: Tool<{ id: string }, ItemWritten>;
  list_items: Tool<
    ItemFilter & { sort?: 'newest' | 'largest'; pageNum?: number; pageSize?: number },
    { items: Item[]; total: number; pageNum: number; pageSize: number }
  >;
  get_summary: Tool<
    Omit<ItemFilter, 'type'> & { groupBy?: 'day' | 'month'; compareStartDate?: string; compareEndDate?: string },
    Summary
  >;
  get_budgets: Tool<{ month: string }, { month: string; budgets: Budget[] }>;
  set_budget: Tool<{ amount: number; currency: string; category?: string }, Written & { budget: Budget | null }>;
  list_categories: Tool<object, { categories: { name: string }[] }>;
  edit_category: Tool<{ action: 'add' | 'rename' | 'merge'; name: string; to?: string }, Written>;
  list_changes: Tool<{ kind?: 'import'; pageSize: number }, { changes: Change[] }>;
  undo: Tool<{ changeId: string }, Written>;
  import_bill: Tool<BillAnswers & { fileId: string; dryRun?: boolean; onMatch?: OnMatch }, ImportReport>;
  export_items: Tool<ItemFilter & { format: ExportFormat }, { fileId: string; fileName: string; count: number }>;
}
