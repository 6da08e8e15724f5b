import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { recordSchema } from '../core/change/records.js';
import { MatchingModule } from '../matching/matching.module.js';
import { RuleTools } from './rule.tools.js';
import { RULE, Rules } from './rules.js';
import { SortTools } from './sort.tools.js';
import { Unsorted } from './unsorted.js';

@Module({
  imports: [CallsModule, MatchingModule, MongooseModule.forFeature([{ name: RULE, schema: recordSchema('rules') }])],
  controllers: [RuleTools, SortTools],
  providers: [Rules, Unsorted],
  exports: [Rules],
})
export class RulesModule {}
