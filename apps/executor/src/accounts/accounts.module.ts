import { Module } from '#toolkit';
import { BalancesModule } from '../balances/balances.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { MatchingModule } from '../matching/matching.module.js';
import { RatesModule } from '../rates/rates.module.js';
import { SchedulesModule } from '../schedules/schedules.module.js';
import { AccountMerges } from './account-merges.js';
import { AccountTools } from './account.tools.js';
import { BalanceTools } from './balance.tools.js';
import { EntryPlacing } from './entry-placing.js';
import { Standings } from './standings.js';

@Module({
  imports: [BalancesModule, CallsModule, MatchingModule, RatesModule, SchedulesModule],
  controllers: [AccountTools, BalanceTools],
  providers: [Standings, AccountMerges, EntryPlacing],
  exports: [BalancesModule, EntryPlacing],
})
export class AccountsModule {}
