import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { recordSchema } from '../core/change/records.js';
import { Balances } from './balances.js';
import { STATED_BALANCE, StatedBalances } from './stated-balances.js';

@Module({
  imports: [CallsModule, MongooseModule.forFeature([{ name: STATED_BALANCE, schema: recordSchema('balances') }])],
  providers: [StatedBalances, Balances],
  exports: [StatedBalances, Balances],
})
export class BalancesModule {}
