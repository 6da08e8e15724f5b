import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProperty, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import { IsOptional, IsString, Length, Matches } from 'class-validator';
import { DateTime } from 'luxon';
import { ForAdmin } from '../auth/access.js';
import { Page, PageQuery } from '../http/paging.js';
import { invalidRequest } from '../http/problem.js';
import { DailyUsage, type Dimension, DIMENSIONS } from '../limits/daily-usage.js';
import { TokenUsage } from '../limits/token-usage.js';
import { IsTenant } from '../users/users.dto.js';

const USUAL_DAYS = 30;
const MAX_DAYS = 366;
const MAX_SKIPPED = 2 ** 31;
const TEXT_OR_NULL = { type: String, nullable: true };
const ONE_DIMENSION = `(${DIMENSIONS.join('|')})`;

class UsageQuery extends PageQuery {
  @ApiPropertyOptional({
    format: 'date',
    description: `The first day, in UTC. By default, ${USUAL_DAYS} days are summed.`,
  })
  @IsOptional()
  @IsString()
  from?: string;

  @ApiPropertyOptional({
    format: 'date',
    description: `The last day, today by default. At most ${MAX_DAYS} days in all.`,
  })
  @IsOptional()
  @IsString()
  to?: string;

  @ApiPropertyOptional({ description: `What to group by: any of \`${DIMENSIONS.join(',')}\`. All by default.` })
  @IsOptional()
  @Matches(new RegExp(`^${ONE_DIMENSION}(,${ONE_DIMENSION}){0,3}$`), {
    message: `by must list, with commas, any of ${DIMENSIONS.join(', ')}`,
  })
  by?: string;

  @ApiPropertyOptional() @IsOptional() @IsString() @Length(1, 500) model?: string;
  @ApiPropertyOptional() @IsOptional() @IsString() @Length(1, 100) userId?: string;
  @ApiPropertyOptional() @IsOptional() @IsTenant() tenant?: string;
}

class TokenSums {
  @ApiProperty({ type: 'integer' }) promptTokens!: number;
  @ApiProperty({ type: 'integer', description: 'Those of `promptTokens` that the provider read from its cache.' })
  cachedTokens!: number;
  @ApiProperty({ type: 'integer' }) completionTokens!: number;
}

class UsageRow extends TokenSums {
  @ApiPropertyOptional({ ...TEXT_OR_NULL, format: 'date' }) day?: string | null;
  @ApiPropertyOptional(TEXT_OR_NULL) model?: string | null;
  @ApiPropertyOptional({ ...TEXT_OR_NULL, description: 'Null for users who were erased.' }) userId?: string | null;
  @ApiPropertyOptional(TEXT_OR_NULL) tenant?: string | null;
}

class UsagePage extends Page {
  @ApiProperty({ type: [UsageRow], description: 'Each has the fields that `by` names, and they set the order.' })
  usage!: UsageRow[];
  @ApiProperty({ description: 'Of all pages.' }) total!: TokenSums;
}

@ApiTags('usage')
@ForAdmin()
@Controller('v1/usage')
export class UsageController {
  constructor(
    private readonly usage: TokenUsage,
    private readonly daily: DailyUsage,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Sum tokens by day, model, user and tenant' })
  @ApiOkResponse({ type: UsagePage })
  async getUsage(@Query() { from, to, by, cursor = '0', limit, ...filter }: UsageQuery): Promise<UsagePage> {
    const dimensions = (by?.split(',') ?? [...DIMENSIONS]) as Dimension[];
    const skip = Math.min(parseInt(cursor, 16), MAX_SKIPPED);
    const period = periodOf(from, to);
    await this.usage.flush();
    const { rows, total } = await this.daily.sum({ ...filter, ...period }, dimensions, { skip, limit: limit + 1 });
    return { usage: rows.slice(0, limit), total, nextCursor: rows.length > limit ? (skip + limit).toString(16) : null };
  }
}

function periodOf(from?: string, to?: string): { from: string; to: string } {
  const last = to === undefined ? DateTime.utc().startOf('day') : dayIn('to', to);
  const first = from === undefined ? last.minus({ days: USUAL_DAYS - 1 }) : dayIn('from', from);
  const days = last.diff(first, 'days').days + 1;
  if (days < 1) throw invalidRequest('from must not be after to.');
  if (days > MAX_DAYS) throw invalidRequest(`from and to may span ${MAX_DAYS} days.`);
  return { from: first.toISODate(), to: last.toISODate() };
}

function dayIn(field: string, text: string): DateTime<true> {
  const day = DateTime.fromFormat(text, 'yyyy-MM-dd', { zone: 'utc' });
  if (!day.isValid) throw invalidRequest(`${field} must be a day such as 2026-03-01.`);
  return day;
}
