import { promisify } from 'node:util';
import { type CallHandler, type ExecutionContext, type NestInterceptor, SetMetadata } from '@nestjs/common';
import { json, type Request, type Response } from 'express';
import type { Observable } from 'rxjs';
import { excessOfText } from '#contracts';
import { invalidRequest, Problem } from './problem.js';

const MAX_BODY_BYTES = 2 * 1024 * 1024;
/** Room for one picture of the largest size, in base64. */
const MAX_BYTES_WITH_PICTURES = 8 * 1024 * 1024;
const BODY_KIND = 'tallyline:body';

const readJson = promisify(json({ limit: MAX_BODY_BYTES, verify: requireWithinBounds }));
const readJsonWithPictures = promisify(json({ limit: MAX_BYTES_WITH_PICTURES, verify: requireWithinBounds }));

/** Marks a route whose JSON may hold pictures, or one that reads a multipart form by itself. */
export const TakesBody = (kind: 'pictures' | 'form'): MethodDecorator => SetMetadata(BODY_KIND, kind);

/** Reads a request's JSON. Nest runs interceptors after guards, so a caller with no valid key has nothing parsed. */
export class ReadBody implements NestInterceptor {
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    const kind: unknown = Reflect.getMetadata(BODY_KIND, context.getHandler());
    if (!hasBody(request) || (kind === 'form' && request.is('multipart'))) return next.handle();

    const read = kind === 'pictures' ? readJsonWithPictures : readJson;
    await read(request, http.getResponse<Response>()).catch((error: Error) => {
      throw error.cause instanceof Problem ? error.cause : error;
    });
    if (request.body === undefined) throw unsupported();
    if (Array.isArray(request.body)) throw invalidRequest('The body must be a JSON object.');
    return next.handle();
  }
}

/** No route reads the body of a GET, and the routes that need no key are all GETs. */
const hasBody = ({ method, headers }: Request): boolean =>
  method !== 'GET' && method !== 'HEAD' && (Number(headers['content-length']) > 0 || 'transfer-encoding' in headers);

const unsupported = (): Problem =>
  new Problem(
    415,
    'unsupported_media_type',
    'Send JSON in UTF-8 with "Content-Type: application/json", or a file as a multipart form.',
  );

/** It sees the bytes before they are parsed. The parser overwrites an error's fields, so the problem goes as a cause. */
function requireWithinBounds(_request: unknown, _response: unknown, bytes: Buffer, charset: string): void {
  if (charset !== 'utf-8') throw new Error('refused', { cause: unsupported() });
  const excess = excessOfText(bytes.toString('latin1'));
  if (excess) throw new Error('refused', { cause: invalidRequest(`The body is ${excess}.`) });
}
