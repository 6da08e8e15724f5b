import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { RateLimit } from './rate-limit.js';
import { Shares } from './shares.js';
import { TokenUsage, USAGE_MODEL } from './token-usage.js';

@Module({
  imports: [MongooseModule.forFeature([USAGE_MODEL])],
  providers: [RateLimit, Shares, TokenUsage],
  exports: [RateLimit, Shares, TokenUsage],
})
export class LimitsModule {}
