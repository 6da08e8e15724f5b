import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { RatesModule } from '../rates/rates.module.js';
import { ReviewsModule } from '../reviews/reviews.module.js';
import { LargestEntries } from './largest-entries.js';
import { SummaryTools } from './summary.tools.js';

@Module({
  imports: [CallsModule, RatesModule, ReviewsModule],
  controllers: [SummaryTools],
  providers: [LargestEntries],
  exports: [LargestEntries],
})
export class SummaryModule {}
