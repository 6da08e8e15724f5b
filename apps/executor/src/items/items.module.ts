import { Module } from '#toolkit';
import { AccountsModule } from '../accounts/accounts.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { BudgetsModule } from '../budgets/budgets.module.js';
import { MatchingModule } from '../matching/matching.module.js';
import { ReceiptsModule } from '../receipts/receipts.module.js';
import { SummaryModule } from '../summary/summary.module.js';
import { ItemTools } from './item.tools.js';
import { ListTools } from './list.tools.js';
import { SmsBalances } from './sms-balances.js';

@Module({
  imports: [CallsModule, AccountsModule, BudgetsModule, MatchingModule, ReceiptsModule, SummaryModule],
  controllers: [ItemTools, ListTools],
  providers: [SmsBalances],
})
export class ItemsModule {}
