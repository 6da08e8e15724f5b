import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString, Length, ValidateBy } from 'class-validator';
import { DateTime } from 'luxon';
import { Page, PageQuery } from '../../http/paging.js';
import { IsTenant } from '../../users/users.dto.js';
import { RUN_STATUSES, type RunStatus } from '../logic/run.js';
import type { ListedRun } from '../store/run-reports.js';
import { RunUsage } from '../views/run-view.js';

const TEXT_OR_NULL = { type: String, nullable: true };

/** A time needs its offset, or it would be read in the server's own zone. */
const isDayOrInstant = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^\d{4}-\d\d-\d\d(T\d\d:\d\d[\d:.]*(Z|[+-]\d\d:\d\d))?$/.test(value) &&
  DateTime.fromISO(value).isValid;

const IsDayOrInstant = (): PropertyDecorator =>
  ValidateBy({
    name: 'isDayOrInstant',
    validator: {
      validate: isDayOrInstant,
      defaultMessage: () => '$property must be a day or an instant such as 2026-03-01T04:00:00Z, with any + as %2B',
    },
  });

export class RunQuery extends PageQuery {
  @ApiPropertyOptional() @IsOptional() @IsString() @Length(1, 100) userId?: string;
  @ApiPropertyOptional() @IsOptional() @IsTenant() tenant?: string;
  @ApiPropertyOptional({ enum: RUN_STATUSES }) @IsOptional() @IsIn(RUN_STATUSES) status?: RunStatus;

  @ApiPropertyOptional({ description: 'Only runs in which a call of this tool failed or was refused.' })
  @IsOptional()
  @IsString()
  @Length(1, 100)
  failedTool?: string;

  @ApiPropertyOptional({ description: 'Only runs stored at or after this instant, or the start of this day in UTC.' })
  @IsOptional()
  @IsDayOrInstant()
  since?: string;

  @ApiPropertyOptional({ description: 'Only runs stored before it.' })
  @IsOptional()
  @IsDayOrInstant()
  until?: string;
}

/** It holds none of the user's words. The run's inspection does. */
class RunSummary {
  @ApiProperty() id!: string;
  @ApiProperty() userId!: string;
  @ApiProperty(TEXT_OR_NULL) externalId!: string | null;
  @ApiProperty(TEXT_OR_NULL) tenant!: string | null;
  @ApiProperty(TEXT_OR_NULL) agent!: string | null;
  @ApiProperty(TEXT_OR_NULL) conversationId!: string | null;
  @ApiProperty({ ...TEXT_OR_NULL, description: 'Null for a direct call.' }) model!: string | null;
  @ApiProperty({ enum: RUN_STATUSES }) status!: RunStatus;
  @ApiProperty({ ...TEXT_OR_NULL, description: 'Why it failed or was degraded.' }) errorCode!: string | null;
  @ApiProperty({ type: [String] }) failedTools!: string[];
  @ApiProperty() usage!: RunUsage;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
  @ApiProperty({ format: 'date-time' }) updatedAt!: string;
}

export class RunSummaryPage extends Page {
  @ApiProperty({ type: [RunSummary] }) runs!: RunSummary[];
}

export const summaryOf = (run: ListedRun): RunSummary => ({
  id: run._id,
  userId: run.userId,
  externalId: run.externalId ?? null,
  tenant: run.tenant ?? null,
  agent: run.agent?.name ?? null,
  conversationId: run.conversationId,
  model: run.model,
  status: run.status,
  errorCode: run.cutShort?.code ?? null,
  failedTools: run.failedTools ?? [],
  usage: run.usage,
  createdAt: run.createdAt.toISOString(),
  updatedAt: run.updatedAt.toISOString(),
});
