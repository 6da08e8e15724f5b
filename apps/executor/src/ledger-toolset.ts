import type { Toolset } from '#toolkit';
import { AccountsModule } from './accounts/accounts.module.js';
import { BudgetsModule } from './budgets/budgets.module.js';
import { CategoriesModule } from './categories/categories.module.js';
import { ExportModule } from './export/export.module.js';
import { GUIDANCE, GUIDE } from './guidance/guidance.js';
import { GuidanceModule } from './guidance/guidance.module.js';
import { HistoryModule } from './history/history.module.js';
import { ImportModule } from './import/import.module.js';
import { ItemsModule } from './items/items.module.js';
import { FORMATS } from './migrations/formats.js';
import { MovesModule } from './moves/moves.module.js';
import { RatesModule } from './rates/rates.module.js';
import { ReceiptsModule } from './receipts/receipts.module.js';
import { ReviewsModule } from './reviews/reviews.module.js';
import { RulesModule } from './rules/rules.module.js';
import { SchedulesModule } from './schedules/schedules.module.js';
import { SharingModule } from './sharing/sharing.module.js';
import { SummaryModule } from './summary/summary.module.js';

export const ledgerToolset: Toolset = {
  name: 'ledger',
  version: '2',
  guidance: GUIDANCE,
  guide: GUIDE,
  imports: [
    ItemsModule,
    SummaryModule,
    AccountsModule,
    HistoryModule,
    BudgetsModule,
    CategoriesModule,
    MovesModule,
    SchedulesModule,
    RatesModule,
    ReceiptsModule,
    SharingModule,
    ImportModule,
    ReviewsModule,
    RulesModule,
    ExportModule,
    GuidanceModule,
  ],
  formats: FORMATS,
};
