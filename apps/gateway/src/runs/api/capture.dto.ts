import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsOptional, IsString, IsTimeZone, Matches, MaxLength, ValidateBy } from 'class-validator';
import { inLanguage } from '#contracts';
import { Page } from '../../http/paging.js';
import { CAPTURE_STATUSES, type CaptureStatus } from '../logic/capture.js';
import { MAX_MESSAGE_LENGTH } from '../logic/new-run.js';
import { RunView } from '../views/run-view.js';
import { isInstant } from './runs.dto.js';

/** Forwarders of SMS give a time as milliseconds since 1970, some of them in quotes. */
const asInstant = (value: unknown): unknown =>
  (typeof value === 'number' || typeof value === 'string') && /^\d{13}$/.test(String(value))
    ? new Date(Number(value)).toISOString()
    : value;

export class CapturedText {
  @ApiProperty({ maxLength: MAX_MESSAGE_LENGTH })
  @IsString()
  @Matches(/\S/, { message: 'text must not be empty' })
  @MaxLength(MAX_MESSAGE_LENGTH)
  text!: string;

  @ApiPropertyOptional({
    oneOf: [{ type: 'string' }, { type: 'integer' }],
    description: 'When it was written, as an instant or in epoch milliseconds. The same text and time count once.',
  })
  @IsOptional()
  @Transform(({ value }) => asInstant(value))
  @ValidateBy({
    name: 'isInstant',
    validator: {
      validate: isInstant,
      defaultMessage: () => 'sentAt must be an instant such as 2026-03-01T04:00:00Z, or epoch milliseconds',
    },
  })
  sentAt?: string;

  @ApiPropertyOptional({ description: "The user's own by default." })
  @IsOptional()
  @IsString()
  @IsTimeZone()
  timeZone?: string;
}

export class CaptureReceipt {
  @ApiProperty({ enum: CAPTURE_STATUSES, description: '`received` while it is still being read.' })
  status!: CaptureStatus;

  @ApiProperty({ description: 'The text came before, so `status` is that of its first sending.' }) repeat!: boolean;
  @ApiProperty({ description: "The same in a fixed sentence, in the user's language." }) message!: string;
}

export class CapturePage extends Page {
  @ApiProperty({ type: [RunView] }) runs!: RunView[];
}

const WORDS: Record<CaptureStatus, [chinese: string, english: string]> = {
  added: ['已添加。', 'Added.'],
  waiting: ['已存为草稿，等你确认。', 'Kept as a draft, for you to confirm.'],
  not_added: ['没能添加。原文已保留，请打开应用查看。', 'It could not be added. The text is kept for you in the app.'],
  received: ['已收到，正在处理。', 'Received, and still being read.'],
};

/** No reply or result goes into it, since either may hold what the sender must not read. */
export function receiptOf(status: CaptureStatus, repeat: boolean, locale: string): CaptureReceipt {
  const again = inLanguage(locale, '之前已收到过，只算一次。', 'This came before, and counts once.');
  return { status, repeat, message: repeat ? again : inLanguage(locale, ...WORDS[status]) };
}
