import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { MatchingModule } from '../matching/matching.module.js';
import { ReviewTools } from './review.tools.js';
import { Reviews } from './reviews.js';

@Module({
  imports: [CallsModule, MatchingModule],
  controllers: [ReviewTools],
  providers: [Reviews],
  exports: [Reviews],
})
export class ReviewsModule {}
