import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { AccountsModule } from '../accounts/accounts.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { recordSchema } from '../core/change/records.js';
import { MatchingModule } from '../matching/matching.module.js';
import { RulesModule } from '../rules/rules.module.js';
import { ImportTools } from './import.tools.js';
import { ImportPlanner } from './plan/import-planner.js';
import { ImportQueries } from './plan/import-queries.js';
import { MEMO, Remembered } from './remembered.js';

@Module({
  imports: [
    CallsModule,
    AccountsModule,
    MatchingModule,
    RulesModule,
    MongooseModule.forFeature([{ name: MEMO, schema: recordSchema('billmemos') }]),
  ],
  controllers: [ImportTools],
  providers: [ImportQueries, ImportPlanner, Remembered],
})
export class ImportModule {}
