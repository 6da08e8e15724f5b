import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsObject,
  IsOptional,
  IsString,
  IsTimeZone,
  Matches,
  MaxLength,
  ValidateBy,
} from 'class-validator';
import { DateTime } from 'luxon';
import { type Args, isRecord } from '#contracts';
import { IsContext } from '../../users/users.dto.js';
import { MAX_MESSAGE_LENGTH } from '../logic/new-run.js';

/** With no offset, a time would be read in the server's own zone. */
export const isInstant = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^(19|2\d)\d\d-\d\d-\d\dT[\d:.]{5,20}(Z|[+-]\d\d(:?\d\d)?)$/i.test(value) &&
  DateTime.fromISO(value).isValid;

const MAX_CONTEXT_FIELDS = 16;
const MAX_CONTEXT_LENGTH = 512;

export const isClientContext = (value: unknown): boolean =>
  isRecord(value) &&
  Object.keys(value).length <= MAX_CONTEXT_FIELDS &&
  Object.entries(value).every(
    ([name, text]) => /^[A-Za-z]\w{0,63}$/.test(name) && typeof text === 'string' && text.length <= MAX_CONTEXT_LENGTH,
  );

export const CLIENT_CONTEXT_RULE = `must be an object of at most ${MAX_CONTEXT_FIELDS} strings, each of at most ${MAX_CONTEXT_LENGTH} characters, named by letters, digits and _`;

export class NewRun {
  @ApiProperty({ maxLength: MAX_MESSAGE_LENGTH })
  @IsString()
  @Matches(/\S/, { message: 'message must not be empty' })
  @MaxLength(MAX_MESSAGE_LENGTH)
  message!: string;

  @ApiPropertyOptional({ description: 'Left out, the run starts a conversation.' })
  @IsOptional()
  @IsString()
  conversationId?: string;

  @ApiPropertyOptional({ description: 'One of the models that `GET /v1/me` lists.' })
  @IsOptional()
  @IsString()
  model?: string;

  @ApiPropertyOptional({ description: 'An agent whose instructions and tools answer this one message.' })
  @IsOptional()
  @IsString()
  agent?: string;

  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: true,
    description: 'Only with `On-Behalf-Of`. Tools get it as `call.context`.',
  })
  @IsOptional()
  @IsContext()
  context?: Record<string, unknown>;

  @ApiPropertyOptional({ description: "The user's own by default." })
  @IsOptional()
  @IsString()
  @IsTimeZone()
  timeZone?: string;

  @ApiPropertyOptional({
    format: 'date-time',
    description: 'When it was written. It fixes what "today" means. Now by default.',
  })
  @IsOptional()
  @ValidateBy({
    name: 'isInstant',
    validator: { validate: isInstant, defaultMessage: () => 'sentAt must be an instant such as 2026-03-01T04:00:00Z' },
  })
  sentAt?: string;

  @ApiPropertyOptional({
    type: [String],
    maxItems: 1000,
    description: 'The `toolCallId` of each pending approval that was showing when it was written. It answers no other.',
  })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(1000)
  @IsString({ each: true })
  @MaxLength(100, { each: true })
  seenApprovals?: string[];

  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: { type: 'string' },
    description: "Handed to the run's tools, and to no model: for instance, the id of what the screen shows.",
  })
  @IsOptional()
  @ValidateBy({
    name: 'isClientContext',
    validator: {
      validate: isClientContext,
      defaultMessage: () => `clientContext ${CLIENT_CONTEXT_RULE}`,
    },
  })
  clientContext?: Record<string, string>;

  @ApiPropertyOptional({ type: [String], maxItems: 10, description: 'Uploads to attach.' })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(10)
  @IsString({ each: true })
  fileIds?: string[];
}

export class ApprovalDecision {
  @ApiProperty()
  @IsBoolean()
  approve!: boolean;

  @ApiPropertyOptional({ description: 'Left out, the answer is for all of `pendingApprovals`.' })
  @IsOptional()
  @IsString()
  toolCallId?: string;

  @ApiPropertyOptional({ description: 'Why it is declined. The model and the caller are told.', maxLength: 1000 })
  @IsOptional()
  @IsString()
  @MaxLength(1000)
  reason?: string;

  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: true,
    description: 'With an approval and `toolCallId`: runs the call with these, in place of all its arguments.',
  })
  @IsOptional()
  @IsObject()
  args?: Args;
}
