import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { recordSchema } from '../core/change/records.js';
import { MatchingModule } from '../matching/matching.module.js';
import { RatesModule } from '../rates/rates.module.js';
import { SchedulesModule } from '../schedules/schedules.module.js';
import { AccountMerges } from './account-merges.js';
import { AccountTools } from './account.tools.js';
import { BalanceTools } from './balance.tools.js';
import { Balances } from './balances.js';
import { EntryPlacing } from './entry-placing.js';
import { Standings } from './standings.js';
import { STATED_BALANCE, StatedBalances } from './stated-balances.js';

@Module({
  imports: [
    CallsModule,
    MatchingModule,
    RatesModule,
    SchedulesModule,
    MongooseModule.forFeature([{ name: STATED_BALANCE, schema: recordSchema('balances') }]),
  ],
  controllers: [AccountTools, BalanceTools],
  providers: [StatedBalances, Balances, Standings, AccountMerges, EntryPlacing],
  exports: [StatedBalances, Balances, EntryPlacing],
})
export class AccountsModule {}
