import type * as accounts from './accounts.js';
import type * as bills from './bills.js';
import type { BookList, BookResult, EditBookArgs } from './books.js';
import type { Budget, GetBudgetsArgs, SetBudgetArgs } from './budgets.js';
import type { Category, EditCategoryArgs } from './categories.js';
import type { History, ListChangesArgs, UndoArgs, UndoResult } from './changes.js';
import type { InBook, Result, Written } from './common.js';
import type * as items from './items.js';
import type { DeleteRateArgs, ListRatesArgs, Rate, RatePage, SetRateArgs } from './rates.js';
import type * as reviews from './reviews.js';
import type { EditScheduleArgs, ListSchedulesArgs, ScheduleList, ScheduleResult } from './schedules.js';
import type { GetSummaryArgs, SummaryResult } from './summary.js';

/** Each tool's arguments and result, by its name. */
export interface LedgerTools {
  create_item: [items.CreateItemArgs, items.ItemResult];
  update_item: [items.UpdateItemArgs, items.ItemResult];
  delete_item: [items.ItemIdArgs, items.ItemResult];
  list_items: [items.ListItemsArgs, items.ItemPage];
  move_items: [items.MoveItemsArgs, Written & { moved: number }];
  get_receipt: [items.ItemIdArgs, items.ReceiptResult];
  get_summary: [GetSummaryArgs, SummaryResult];
  set_rate: [SetRateArgs, Written & { rate: Rate }];
  delete_rate: [DeleteRateArgs, Written & { rate: Rate }];
  list_rates: [ListRatesArgs, RatePage];
  list_categories: [InBook, Result & { categories: Category[] }];
  edit_category: [EditCategoryArgs, Written & { category: Category }];
  set_budget: [SetBudgetArgs, Written & { budget: Budget | null }];
  get_budgets: [GetBudgetsArgs, Result & { month: string; budgets: Budget[] }];
  edit_account: [accounts.EditAccountArgs, accounts.AccountResult];
  list_accounts: [accounts.ListAccountsArgs, accounts.AccountList];
  list_account_items: [accounts.ListAccountItemsArgs, accounts.AccountItemPage];
  set_balance: [accounts.SetBalanceArgs, accounts.AccountResult];
  edit_schedule: [EditScheduleArgs, ScheduleResult];
  list_schedules: [ListSchedulesArgs, ScheduleList];
  edit_book: [EditBookArgs, BookResult];
  list_books: [InBook, BookList];
  read_invitation: [{ code: string }, Result & { invitedBy: string }];
  accept_invitation: [{ code: string }, BookResult];
  share_name: [object, Result];
  list_changes: [ListChangesArgs, History];
  undo: [UndoArgs, UndoResult];
  import_bill: [bills.ImportBillArgs, bills.ImportReport];
  export_items: [bills.ExportItemsArgs, bills.ExportResult];
  list_unsorted: [bills.ListUnsortedArgs, bills.UnsortedMerchants];
  sort_merchants: [bills.SortMerchantsArgs, bills.SortResult];
  list_reviews: [reviews.ListReviewsArgs, reviews.ReviewPage];
  answer_review: [reviews.AnswerReviewArgs, reviews.AnswerResult];
  list_rules: [reviews.ListRulesArgs, reviews.RuleList];
  edit_rule: [reviews.EditRuleArgs, reviews.RuleResult];
}

export type ToolName = keyof LedgerTools;
export type ArgsOf<Name extends ToolName> = LedgerTools[Name][0];
export type ResultOf<Name extends ToolName> = LedgerTools[Name][1];
