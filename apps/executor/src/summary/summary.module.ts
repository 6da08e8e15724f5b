import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { RatesModule } from '../rates/rates.module.js';
import { ReviewsModule } from '../reviews/reviews.module.js';
import { SummaryTools } from './summary.tools.js';

@Module({ imports: [CallsModule, RatesModule, ReviewsModule], controllers: [SummaryTools] })
export class SummaryModule {}
