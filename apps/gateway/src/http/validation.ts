import { type ValidationError, ValidationPipe } from '@nestjs/common';
import { ValidateIf } from 'class-validator';
import { invalidRequest } from './problem.js';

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
