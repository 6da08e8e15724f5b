import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import {
  ApiBody,
  ApiConsumes,
  ApiCreatedResponse,
  ApiOkResponse,
  ApiOperation,
  ApiProperty,
  ApiTags,
} from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { FileStore } from '#platform';
import { BoundKeysToo, Caller, ForUsers } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { notFound } from '../http/problem.js';
import { TakesBody } from '../http/read-body.js';
import { RateLimit } from '../limits/rate-limit.js';
import { Shares } from '../limits/shares.js';
import { Chores } from '../stores/chores.js';
import type { Principal } from '../users/principal.js';
import { readUpload } from './read-upload.js';
import { MAX_FILE_MB, requireRoom } from './require-room.js';

const BINARY = { type: 'string' as const, format: 'binary' };

class FileView {
  @ApiProperty() id!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ type: 'integer' }) size!: number;
  @ApiProperty({ format: 'date-time' }) expiresAt!: string;
}

@ApiTags('files')
@ForUsers()
@Controller('v1/files')
export class FilesController {
  constructor(
    private readonly files: FileStore,
    private readonly rate: RateLimit,
    private readonly shares: Shares,
    chores: Chores,
  ) {
    chores.onOneGateway('remove old files', 60_000, () => files.removeExpired(Date.now()));
  }

  @Post()
  @BoundKeysToo()
  @TakesBody('form')
  @ApiOperation({
    summary: 'Upload a file for a tool to read',
    description: `Up to ${MAX_FILE_MB} MB. It is kept for a day.`,
  })
  @ApiConsumes('multipart/form-data')
  @ApiBody({ schema: { type: 'object', required: ['file'], properties: { file: BINARY } } })
  @ApiCreatedResponse({ type: FileView })
  @ApiProblems('rate_limited', 'too_many_at_once', 'storage_full')
  async uploadFile(
    @Caller() user: Principal,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<FileView> {
    await this.rate.take(user._id, 'uploads');
    await this.shares.hold(user._id, 'uploads', response);
    const held = await this.files.bytesHeldBy(user._id);
    const { id, name, size, expiresAt } = await readUpload(
      request,
      (bytes) => requireRoom(bytes, held),
      (file) => this.files.save(user._id, file, user.binding?.id),
    );
    return { id, name, size, expiresAt: expiresAt.toISOString() };
  }

  @Get(':id')
  @BoundKeysToo()
  @ApiOperation({ summary: 'Download a file' })
  @ApiOkResponse({ description: 'The file, as an attachment.', content: { '*/*': { schema: BINARY } } })
  async downloadFile(@Caller() user: Principal, @Param('id') id: string, @Res() response: Response): Promise<void> {
    const file = await this.files.find(user._id, id, user.binding?.id);
    if (!file) throw notFound('file');
    // A user's bytes must never run as a page of ours.
    response
      .attachment(file.name)
      .set({ 'content-length': String(file.size), 'content-security-policy': "sandbox; default-src 'none'" });
    await pipeline(file.stream(), response.setHeader('content-type', file.contentType));
  }
}
