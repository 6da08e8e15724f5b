import { Module } from '@nestjs/common';
import { RateLimit } from './rate-limit.js';
import { TokenUsage } from './token-usage.js';

@Module({ providers: [RateLimit, TokenUsage], exports: [RateLimit, TokenUsage] })
export class LimitsModule {}
