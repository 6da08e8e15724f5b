import { STATUS_CODES } from 'node:http';
import { HttpException } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { isStoreOutage } from '../stores/connections.js';

export class ProblemBody {
  @ApiProperty() type!: string;
  @ApiProperty() title!: string;
  @ApiProperty() status!: number;
  @ApiProperty({ description: 'Stable. Programs should branch on this.' }) code!: string;
  @ApiProperty({ description: 'The cause, in words.' }) detail!: string;
  @ApiPropertyOptional({ description: "Where a tool refused: its run. The result's own fields are here too." })
  runId?: string;
  @ApiPropertyOptional({ description: "The field of a chat's body that is at fault." }) param?: string;
}

/** An error that is answered as RFC 9457 describes. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly more: { retryAfterSeconds?: number; fields?: object } = {},
  ) {
    super(detail);
  }

  get body(): ProblemBody {
    const { status, code, message: detail } = this;
    return { ...this.more.fields, type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, code, detail };
  }
}

export const notFound = (what: string): Problem => new Problem(404, 'not_found', `There is no such ${what}.`);

export const forbidden = (detail: string): Problem => new Problem(403, 'forbidden', detail);

export const mayOnlyRead = (): Problem => forbidden('This key or token may only read.');

export const invalidRequest = (detail: string): Problem => new Problem(422, 'invalid_request', detail);

export const unknownModel = (models: string[]): Problem =>
  new Problem(422, 'unknown_model', `model must be one of: ${models.join(', ')}.`);

export const unavailable = (): Problem =>
  new Problem(
    503,
    'unavailable',
    'MongoDB or Redis is not answering. A write may still go through, so send it again only with the same Idempotency-Key, or after checking.',
    {
      retryAfterSeconds: 2,
    },
  );

const FRAMEWORK_CODES: Record<number, string> = { 404: 'not_found', 413: 'too_large', 415: 'unsupported_media_type' };

/** Whatever was thrown, as the caller may see it. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isStoreOutage(error)) return unavailable();
  // Express's middleware throws errors with a status of their own, which Nest may have wrapped.
  const thrown = error instanceof HttpException ? (error.cause ?? error) : error;
  const { status: own, limit, message } = Object(thrown) as { status?: number; limit?: number; message: string };
  const status = error instanceof HttpException ? error.getStatus() : own;
  if (!status || status >= 500)
    return new Problem(500, 'internal_error', 'Something went wrong here. It has been logged.');
  return new Problem(
    status,
    FRAMEWORK_CODES[status] ?? 'bad_request',
    limit ? `The body is over ${limit} bytes.` : message,
  );
}
