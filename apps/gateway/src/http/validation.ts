import { type ValidationError, ValidationPipe } from '@nestjs/common';
import { ValidateIf } from 'class-validator';
import type { NextFunction, Request, Response } from 'express';
import { excessOf } from '#contracts';
import { invalidRequest, Problem } from './problem.js';

const MAX_FAULTS_NAMED = 10;

export function validationPipe({ strict = true } = {}): ValidationPipe {
  return new ValidationPipe({
    transform: true,
    whitelist: true,
    forbidNonWhitelisted: strict,
    exceptionFactory: (errors) => invalidRequest(`${errors.flatMap(faultsOf).slice(0, MAX_FAULTS_NAMED).join('; ')}.`),
  });
}

function faultsOf({ property, value, constraints = {}, children = [] }: ValidationError): string[] {
  if (value === undefined) return [`${property} is required`];
  const own = constraints.isString ? [constraints.isString] : Object.values(constraints);
  return [...own, ...children.flatMap(faultsOf).map((fault) => `${property}.${fault}`)];
}

/** As `@IsOptional()`, for a field that may be left out but cannot be null. */
export const MayBeLeftOut = (): PropertyDecorator => ValidateIf((_body, value) => value !== undefined);

/** Refuses a body that would otherwise be read as an empty one, or that is too deep or too wide to work on. */
export function requireSoundBody(request: Request, _response: Response, next: NextFunction): void {
  const hasContent = Number(request.headers['content-length']) > 0 || 'transfer-encoding' in request.headers;
  if (hasContent && request.body === undefined && !(request.is('multipart') && request.path.startsWith('/files'))) {
    throw new Problem(
      415,
      'unsupported_media_type',
      'Send JSON with "Content-Type: application/json", or a file as a multipart form.',
    );
  }
  if (Array.isArray(request.body)) throw invalidRequest('The body must be a JSON object.');
  const excess = excessOf(request.body);
  if (excess) throw invalidRequest(`The body is ${excess}.`);
  next();
}
