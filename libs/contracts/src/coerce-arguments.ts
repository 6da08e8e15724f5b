import type { JsonSchema } from './catalogue.js';
import type { Args } from './result.js';

const PLAIN_DECIMAL = /^(-?)0*(\d+?)(?:\.(\d*?)0*)?$/;
const MAX_NUMBER_LENGTH = 40;

export const isRecord = (value: unknown): value is Args =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Gives arguments the types that their schema asks for, where that loses nothing: "35.5" becomes 35.5.
 * What cannot be converted is left as it is, for validation to name.
 */
export function coerceArguments(schema: JsonSchema, args: Args): Args {
  const fields = Object.entries(args).flatMap(([name, value]): [string, unknown][] => {
    const field = schema.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined;
    if (!field) return [[name, value]];
    const optional = !schema.required?.includes(name);
    return optional && meansAbsent(field, value) ? [] : [[name, coerce(field, value)]];
  });
  return Object.fromEntries(fields);
}

/** Models write null, or "" where that cannot be a value, for an argument that they mean to leave out. */
function meansAbsent(field: JsonSchema, value: unknown): boolean {
  if (value === null) return !formsOf(field).some(({ type }) => type === 'null');
  return value === undefined || (value === '' && !formsOf(field).some(takesEmptyText));
}

const takesEmptyText = (field: JsonSchema): boolean =>
  field.type === 'string' && !field.enum && !field.pattern && !field.format && !field.minLength;

/** A field that takes several types, as one schema for each. */
function formsOf(field: JsonSchema): JsonSchema[] {
  const choices = field.anyOf ?? field.oneOf;
  if (Array.isArray(choices)) return (choices as JsonSchema[]).flatMap(formsOf);
  return [field.type].flat().map((type) => ({ ...field, type }));
}

function coerce(field: JsonSchema, value: unknown): unknown {
  switch (field.type) {
    case 'number':
    case 'integer':
      return typeof value === 'string' ? (exactNumber(value.trim()) ?? value) : value;
    case 'boolean':
      return typeof value === 'string' && /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : value;
    case 'string':
      return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : value;
    case 'array': {
      const list = decoded(value);
      return Array.isArray(list) ? list.map((item) => coerce(field.items ?? {}, item)) : value;
    }
    case 'object': {
      const record = decoded(value);
      return isRecord(record) ? coerceArguments(field, record) : value;
    }
    default:
      return value;
  }
}

function exactNumber(text: string): number | undefined {
  const parts = text.length <= MAX_NUMBER_LENGTH ? PLAIN_DECIMAL.exec(text) : null;
  if (!parts) return undefined;
  const [, sign, whole, fraction] = parts;
  const canonical = `${sign}${whole}${fraction ? `.${fraction}` : ''}`;
  return String(Number(canonical)) === canonical ? Number(canonical) : undefined;
}

function decoded(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
