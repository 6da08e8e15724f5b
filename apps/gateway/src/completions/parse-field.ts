import type { z } from 'zod';
import { Problem } from '../http/problem.js';

export const refusal = (param: string, why: string): Problem =>
  new Problem(422, 'invalid_request', `${param}: ${why}.`, { fields: { param } });

/** Refuses a value that does not fit, and names the field. `at` is the value's own place in the body. */
export function parseField<Shape extends z.ZodType>(shape: Shape, value: unknown, at?: string): z.output<Shape> {
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw refusal([at ?? [], path].flat().join('.'), message);
}
