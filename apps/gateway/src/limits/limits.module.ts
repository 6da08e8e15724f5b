import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { DAILY_USAGE_MODEL, DailyUsage } from './daily-usage.js';
import { RateLimit } from './rate-limit.js';
import { Shares } from './shares.js';
import { TENANT_MODEL, TenantCaps } from './tenant-caps.js';
import { TokenUsage, USAGE_MODEL } from './token-usage.js';

@Module({
  imports: [MongooseModule.forFeature([USAGE_MODEL, DAILY_USAGE_MODEL, TENANT_MODEL])],
  providers: [DailyUsage, RateLimit, Shares, TenantCaps, TokenUsage],
  exports: [DailyUsage, RateLimit, Shares, TenantCaps, TokenUsage],
})
export class LimitsModule {}
