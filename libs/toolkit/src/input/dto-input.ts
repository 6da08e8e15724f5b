import type { Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { validateSync, type ValidationError } from 'class-validator';
import { groundedFieldsOf } from '../declare/fields.js';
import type { Checker } from './input.js';
import { schemaOf } from './schema-of.js';

export function dtoChecker(dto: Type<object>): Checker {
  return {
    parameters: schemaOf(dto),
    grounding: groundedFieldsOf(dto),
    check(args) {
      const reserved = reservedKeysIn(args, '');
      if (reserved.length > 0) return { faults: reserved.map((path) => `${path} cannot be the name of a field`) };
      const value = plainToInstance(dto, args);
      const errors = validateSync(value, { whitelist: true, forbidNonWhitelisted: true, forbidUnknownValues: false });
      return errors.length > 0 ? { faults: errors.flatMap((error) => faultsOf(error, '')) } : { value };
    },
  };
}

/** class-transformer takes an object's `constructor` for its class, and drops `__proto__` in silence. */
function reservedKeysIn(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    key === 'constructor' || key === '__proto__' ? [path + key] : reservedKeysIn(part, `${path}${key}.`),
  );
}

function faultsOf({ property, value, constraints = {}, children = [] }: ValidationError, path: string): string[] {
  if (value === undefined) return [`${path}${property} is required`];
  // A value of the wrong type fails every rule, and only the type is worth saying.
  const wrongType = ['isString', 'isNumber', 'isInt', 'isBoolean', 'isArray'].find((rule) => rule in constraints);
  const own = wrongType ? [constraints[wrongType]!] : Object.values(constraints);
  return [
    ...own.map((fault) => path + fault.replace(' conforming to the specified constraints', '')),
    ...children.flatMap((child) => faultsOf(child, `${path}${property}.`)),
  ];
}
