import { pipeline } from 'node:stream/promises';
import {
  type ArgumentsHost,
  Catch,
  Controller,
  type ExceptionFilter,
  Get,
  Param,
  PayloadTooLargeException,
  Post,
  Res,
  UploadedFile,
  UseFilters,
  UseInterceptors,
} from '@nestjs/common';
import { FileInterceptor } from '@nestjs/platform-express';
import {
  ApiBody,
  ApiConsumes,
  ApiCreatedResponse,
  ApiOkResponse,
  ApiOperation,
  ApiProperty,
  ApiTags,
} from '@nestjs/swagger';
import type { Response } from 'express';
import { Caller, ForUsers } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { invalidRequest, notFound, Problem } from '../http/problem.js';
import { sendProblem } from '../http/problem.filter.js';
import { RateLimit } from '../limits/rate-limit.js';
import { Chores } from '../stores/chores.js';
import { Stores } from '../stores/stores.js';
import type { User } from '../users/user.schema.js';

const MEGABYTE = 1024 * 1024;
const LARGEST_FILE_MB = 50;
const MOST_HELD_MB = 1000;
const LONGEST_NAME = 200;
const BINARY = { type: 'string' as const, format: 'binary' };

class FileView {
  @ApiProperty() id!: string;
  @ApiProperty() name!: string;
  @ApiProperty({ type: 'integer' }) size!: number;
  @ApiProperty({ format: 'date-time' }) expiresAt!: string;
}

/** Multer's own refusal does not say what the limit is. */
@Catch(PayloadTooLargeException)
class StateTheLimit implements ExceptionFilter {
  catch(_error: unknown, host: ArgumentsHost): void {
    sendProblem(
      host.switchToHttp().getResponse<Response>(),
      new Problem(413, 'too_large', `A file may be up to ${LARGEST_FILE_MB} MB.`),
    );
  }
}

@ApiTags('files')
@ForUsers()
@Controller('v1/files')
export class FilesController {
  constructor(
    private readonly stores: Stores,
    private readonly rate: RateLimit,
    chores: Chores,
  ) {
    chores.onOneGateway('remove old files', 60_000, () => stores.shared.files.removeExpired(Date.now()));
  }

  @Post()
  @UseFilters(StateTheLimit)
  @UseInterceptors(
    FileInterceptor('file', {
      defParamCharset: 'utf8',
      limits: { fileSize: LARGEST_FILE_MB * MEGABYTE, files: 1, fields: 10 },
    }),
  )
  @ApiOperation({
    summary: 'Upload a file for a tool to read',
    description: `Up to ${LARGEST_FILE_MB} MB. It is kept for a day.`,
  })
  @ApiConsumes('multipart/form-data')
  @ApiBody({ schema: { type: 'object', required: ['file'], properties: { file: BINARY } } })
  @ApiCreatedResponse({ type: FileView })
  @ApiProblems('rate_limited', 'storage_full')
  async uploadFile(
    @Caller() user: User,
    @UploadedFile() upload?: { originalname: string; mimetype: string; buffer: Buffer },
  ): Promise<FileView> {
    if (!upload) throw invalidRequest('Send a multipart form with the file in the field "file".');
    const { files } = this.stores.shared;
    await this.rate.take(user._id, 'uploads');
    if ((await files.bytesHeldBy(user._id)) + upload.buffer.length > MOST_HELD_MB * MEGABYTE) {
      throw new Problem(
        429,
        'storage_full',
        `A user may hold ${MOST_HELD_MB} MB of files. Each is removed after a day.`,
        { retryAfterSeconds: 3600 },
      );
    }
    const file = {
      name: upload.originalname.slice(-LONGEST_NAME),
      contentType: upload.mimetype,
      content: upload.buffer,
    };
    const { id, name, size, expiresAt } = await files.save(user._id, file);
    return { id, name, size, expiresAt: expiresAt.toISOString() };
  }

  @Get(':id')
  @ApiOperation({ summary: 'Download a file' })
  @ApiOkResponse({ description: 'The file, as an attachment.', content: { '*/*': { schema: BINARY } } })
  async downloadFile(@Caller() user: User, @Param('id') id: string, @Res() response: Response): Promise<void> {
    const file = await this.stores.shared.files.find(user._id, id);
    if (!file) throw notFound('file');
    // A user's bytes must never run as a page of ours.
    response
      .attachment(file.name)
      .set({ 'content-length': String(file.size), 'content-security-policy': "sandbox; default-src 'none'" });
    await pipeline(file.stream(), response.setHeader('content-type', file.contentType));
  }
}
