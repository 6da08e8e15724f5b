import { HttpException, HttpStatus } from '@nestjs/common';
import { type Args, type Failure, inLanguage, isRecord, type PreviewResult, type Success } from '#contracts';
import { isRedisOutage } from '#platform';
import { ToolError } from '../declare/call.js';
import type { Invocation } from './invocation.js';

const MAX_RESULT_BYTES = 1_000_000;
const MAX_SHORTENED_MESSAGE_LENGTH = 1000;

const fits = (result: object): boolean => Buffer.byteLength(JSON.stringify(result)) <= MAX_RESULT_BYTES;

/** Makes a `ToolError` of a Nest exception with a 4xx status. Any other error stays a failure of the tool. */
export function errorOfTool(error: unknown): unknown {
  // A tool's Redis is its app's own. Taken for an outage of ours, it would have the write run again and again.
  if (isRedisOutage(error)) {
    const { name, message, stack } = error as Error;
    return Object.assign(new Error(`${name}: ${message}`), { stack });
  }
  if (!(error instanceof HttpException)) return error;
  const httpStatus = error.getStatus();
  if (httpStatus < 400 || httpStatus > 499) return error;
  const response: unknown = error.getResponse();
  const {
    statusCode: _statusCode,
    error: title,
    ...body
  } = isRecord(response) ? response : ({ message: response } as Args);
  const code = HttpStatus[httpStatus]?.toLowerCase() ?? 'refused';
  return refusalOf({ ...body, httpStatus }, { code, message: textOf(title) ?? error.message });
}

/** Throws a returned `success: false` as a `ToolError`, so that it rolls back like any other refusal. */
export function unlessRefused<T>(returned: T): T {
  if (!isRecord(returned) || returned.success !== false) return returned;
  const { error } = returned;
  const reason = textOf(isRecord(error) ? error.message : error) ?? textOf(returned.reason);
  throw refusalOf(returned, { code: 'refused', message: reason ?? 'The tool refused the call.' });
}

function refusalOf(
  { success: _success, code, message, ...details }: Args,
  fallback: { code: string; message: string },
): ToolError {
  const ownCode = typeof code === 'number' ? String(code) : textOf(code);
  return new ToolError(ownCode ?? fallback.code, textOf(message) ?? fallback.message, details);
}

/** Nest's validation errors have a list of messages. */
function textOf(value: unknown): string | undefined {
  const parts: unknown[] = [value].flat();
  return (parts.every((part) => typeof part === 'string') && parts.join('; ')) || undefined;
}

/** Turns a `ToolError` into a result, shortened if it is too large, and rethrows any other error. */
export function refusalIn(error: unknown): Failure {
  if (!(error instanceof ToolError)) throw error;
  const refusal: Failure = { success: false, code: error.code, message: error.message, ...error.details };
  if (fits(refusal)) return refusal;
  const message = error.message.slice(0, MAX_SHORTENED_MESSAGE_LENGTH);
  return { success: false, code: error.code, message, httpStatus: refusal.httpStatus, shortened: true };
}

/** A preview that is too large refuses its call, since a yes to a part of it would be a yes to all. */
export function unlessTooLarge(preview: PreviewResult): PreviewResult {
  if (fits(preview)) return preview;
  throw new ToolError('result_too_large', `The preview is over ${MAX_RESULT_BYTES} bytes. Do less at a time.`);
}

/**
 * The result for whatever a tool returned. One that is too large refuses the call, unless the tool is external:
 * its effect cannot be taken back, so its result is shortened.
 */
export function successOf(returned: unknown, { tool: { entry }, call }: Pick<Invocation, 'tool' | 'call'>): Success {
  const { success: _success, message, ...fields } = fieldsOf(returned);
  const done = inLanguage(call.locale, `${entry.name} 已完成。`, `${entry.name} is done.`);
  const result: Success = { success: true, message: (message as string | null | undefined) ?? done, ...fields };
  if (fits(result)) return result;
  if (entry.external) {
    return { success: true, message: result.message.slice(0, MAX_SHORTENED_MESSAGE_LENGTH), shortened: true };
  }
  throw new ToolError('result_too_large', `The result is over ${MAX_RESULT_BYTES} bytes. Ask for less at a time.`);
}

/** Text is the message, an object gives the fields, and any other value goes in `result`. */
function fieldsOf(returned: unknown): Args {
  const value = isRecord(returned) && typeof returned.toJSON === 'function' ? (returned.toJSON() as unknown) : returned;
  if (typeof returned === 'string') return { message: returned };
  return isRecord(value) && typeof (value.message ?? '') === 'string' ? value : { result: value };
}
