import { MAX_TITLE_LENGTH } from '#ledger/bills';
import type { ClearedField, EditScheduleArgs, Recurrence, ScheduleEnd } from '#ledger/api';
import { Describe, IsIn, IsInt, IsNumber, IsOptional, Max, Min } from '#toolkit';
import { ContentArguments } from '../calls/content-arguments.js';
import { IsBookDay, IsId, IsList, IsText } from '../calls/fields.js';

const ACTIONS = ['add', 'update', 'stop', 'resume', 'remove'] as const;
const CLEARED: (ClearedField | ScheduleEnd)[] = ['account', 'toAccount', 'splits', 'tags', 'count', 'until'];

export class EditSchedule extends ContentArguments implements EditScheduleArgs {
  @IsIn(ACTIONS) action!: (typeof ACTIONS)[number];

  @Describe("Except to add: the schedule's id, or its title.")
  @IsOptional()
  @IsId()
  id?: string;

  @Describe('Of each occurrence.')
  @IsOptional()
  @IsNumber()
  amount?: number;

  @Describe('For instalments, instead of amount: what all count of them add up to.')
  @IsOptional()
  @IsNumber()
  total?: number;

  @IsOptional() @IsText(MAX_TITLE_LENGTH) title?: string;
  @IsOptional() @IsIn(['day', 'week', 'month', 'year']) every?: Recurrence['every'];

  @Describe("The first occurrence's day, YYYY-MM-DD.")
  @IsOptional()
  @IsBookDay()
  start?: string;

  @Describe('2 is every other one.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(1000)
  interval?: number;

  @IsOptional() @IsInt() @Min(1) @Max(10_000) count?: number;
  @IsOptional() @IsBookDay() until?: string;

  @Describe('To update: fields to take off.')
  @IsOptional()
  @IsList(CLEARED.length)
  @IsIn(CLEARED, { each: true })
  clear?: (ClearedField | ScheduleEnd)[];
}
