import { readFile } from 'node:fs/promises';
import { Controller, Get, Inject } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProperty, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { BackupStatus } from '#contracts';
import { Caller, ForUsers } from '../auth/access.js';
import { SETTINGS, type Settings } from '../settings.js';
import type { Principal } from '../users/principal.js';

const FOR_THE_HOST = 'Only for the user of the machine that runs it.';

class BackupView {
  @ApiProperty({ description: 'Whether `tallyline start` backs this server up each day.' }) daily!: boolean;
  @ApiPropertyOptional({ format: 'date-time', description: 'When the last one was made.' }) madeAt?: string;
  @ApiPropertyOptional({ format: 'date-time', description: 'When the last try failed, if it did.' }) failedAt?: string;
  @ApiPropertyOptional({ type: 'integer', description: 'How many are kept.' }) keep?: number;
  @ApiPropertyOptional({ description: FOR_THE_HOST }) folder?: string;
  @ApiPropertyOptional({ description: `Why it failed. ${FOR_THE_HOST}` }) cause?: string;
}

@ApiTags('me')
@ForUsers()
@Controller('v1/backup')
export class BackupController {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  @Get()
  @ApiOperation({ summary: 'When the data was last backed up' })
  @ApiOkResponse({ type: BackupView })
  async getBackup(@Caller() user: Principal): Promise<BackupView> {
    const { BACKUP_STATUS_FILE: path } = this.settings;
    if (!path) return { daily: false };
    const { hostId, folder, keep, last, failure } = JSON.parse(await readFile(path, 'utf8')) as Partial<BackupStatus>;
    const ofMachine = user._id === hostId && { folder, cause: failure?.cause };
    return { daily: true, madeAt: last?.at, failedAt: failure?.at, keep, ...ofMachine };
  }
}
