import type { Type } from '@nestjs/common';
import { ValidateBy } from 'class-validator';
import { JSONSchema } from 'class-validator-jsonschema';
import { DateTime } from 'luxon';
import type { GroundedFields } from '#contracts';

const GROUNDED = 'tallyline:grounded';
const DAY = /^[0-9]{4}-[0-9]{2}-[0-9]{2}$/;
const MONTH = /^[0-9]{4}-[0-9]{2}$/;

/** What the model is told about a field. */
export const Describe = (description: string): PropertyDecorator => JSONSchema({ description }) as PropertyDecorator;

/** A real calendar day, `YYYY-MM-DD`. */
export const IsDay = (): PropertyDecorator => calendarText('isDay', DAY, 'a real calendar day, written YYYY-MM-DD');

/** A month, `YYYY-MM`. */
export const IsMonth = (): PropertyDecorator => calendarText('isMonth', MONTH, 'a month, written YYYY-MM');

function calendarText(name: string, shape: RegExp, expected: string): PropertyDecorator {
  return ValidateBy({
    name,
    validator: {
      validate: (value) =>
        typeof value === 'string' && shape.test(value) && DateTime.fromISO(value, { zone: 'utc' }).isValid,
      defaultMessage: () => `$property must be ${expected}`,
    },
  });
}

/** The JSON Schema of the validators above. */
export const fieldSchemas = {
  isDay: { type: 'string', pattern: DAY.source },
  isMonth: { type: 'string', pattern: MONTH.source },
} as const;

/**
 * Lets the gateway fill in or correct a time field from the user's own words. `amount` is never changed: it tells
 * which clause of "lunch 35 yesterday, taxi 20 today" a call belongs to.
 */
export function Grounded(role: keyof GroundedFields): PropertyDecorator {
  return ({ constructor }, key) => {
    const marked = { ...groundedFieldsOf(constructor as Type), [role]: String(key) };
    Reflect.defineMetadata(GROUNDED, marked, constructor);
  };
}

export const groundedFieldsOf = (dto: Type): GroundedFields =>
  (Reflect.getMetadata(GROUNDED, dto) as GroundedFields | undefined) ?? {};
