import { promisify } from 'node:util';
import { type CallHandler, type ExecutionContext, type NestInterceptor, SetMetadata } from '@nestjs/common';
import { json, type Request, type Response, text } from 'express';
import type { Observable } from 'rxjs';
import { excessOfText } from '#contracts';
import { invalidRequest, Problem } from './problem.js';

const MAX_BODY_BYTES = 2 * 1024 * 1024;
/** Room for one picture of the largest size, in base64. */
const MAX_BYTES_WITH_PICTURES = 8 * 1024 * 1024;
/** A UI chat sends its whole history with each message, with every picture and result, though little of it is read. */
const MAX_BYTES_WITH_HISTORY = 32 * 1024 * 1024;
const MAX_VALUES_WITH_HISTORY = 500_000;
const BODY_KIND = 'tallyline:body';

const jsonReader = (limit: number, maxValues?: number): ((request: Request, response: Response) => Promise<void>) =>
  promisify(
    json({ limit, verify: (_request, _response, bytes, charset) => requireWithinBounds(bytes, charset, maxValues) }),
  );
const readJson = jsonReader(MAX_BODY_BYTES);
const readText = promisify(text({ limit: MAX_BODY_BYTES }));
const LARGER_READERS = new Map<unknown, typeof readJson>([
  ['pictures', jsonReader(MAX_BYTES_WITH_PICTURES)],
  ['history', jsonReader(MAX_BYTES_WITH_HISTORY, MAX_VALUES_WITH_HISTORY)],
]);

/**
 * Marks a route whose JSON may hold pictures or a UI chat's history, one that reads a multipart form by itself, or one
 * that also takes plain text, which it gets as the field `text`.
 */
export const TakesBody = (kind: 'pictures' | 'history' | 'form' | 'text'): MethodDecorator =>
  SetMetadata(BODY_KIND, kind);

/** Reads a request's JSON. Nest runs interceptors after guards, so a route that needs a key parses nothing without one. */
export class ReadBody implements NestInterceptor {
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    const kind: unknown = Reflect.getMetadata(BODY_KIND, context.getHandler());
    if (!hasBody(request) || (kind === 'form' && request.is('multipart'))) return next.handle();

    if (kind === 'text' && request.is('text/plain')) {
      await readText(request, http.getResponse<Response>());
      request.body = { text: request.body as string };
      return next.handle();
    }
    const read = LARGER_READERS.get(kind) ?? readJson;
    await read(request, http.getResponse<Response>()).catch((error: Error) => {
      throw error.cause instanceof Problem ? error.cause : error;
    });
    if (request.body === undefined) throw unsupported(kind === 'text');
    if (Array.isArray(request.body)) throw invalidRequest('The body must be a JSON object.');
    return next.handle();
  }
}

/** No route reads the body of a GET. */
const hasBody = ({ method, headers }: Request): boolean =>
  method !== 'GET' && method !== 'HEAD' && (Number(headers['content-length']) > 0 || 'transfer-encoding' in headers);

const unsupported = (takesText = false): Problem =>
  new Problem(
    415,
    'unsupported_media_type',
    `Send JSON in UTF-8 with "Content-Type: application/json", or ${takesText ? 'text with "Content-Type: text/plain"' : 'a file as a multipart form'}.`,
  );

/** It sees the bytes before they are parsed. The parser overwrites an error's fields, so the problem goes as a cause. */
function requireWithinBounds(bytes: Buffer, charset: string, maxValues?: number): void {
  if (charset !== 'utf-8') throw new Error('refused', { cause: unsupported() });
  const excess = excessOfText(bytes.toString('latin1'), maxValues);
  if (excess) throw new Error('refused', { cause: invalidRequest(`The body is ${excess}.`) });
}
