import { fieldSchemas } from '../../dist/libs/toolkit/src/declare/fields.js';
import { code } from './markdown.mjs';

const FORMS = new Map([
  [fieldSchemas.isDay.pattern, code('YYYY-MM-DD')],
  [fieldSchemas.isMonth.pattern, code('YYYY-MM')],
]);

const number = (value) => value.toLocaleString('en', { useGrouping: 'min2' });

function range(least, most) {
  const isBounded = most !== undefined && most < Number.MAX_SAFE_INTEGER;
  if (isBounded) return least ? `${number(least)} to ${number(most)}` : `up to ${number(most)}`;
  return least > 0 && `from ${number(least)}`;
}

const bounded = (kind, bounds, unit = '') => (bounds ? `${kind}, ${bounds}${unit}` : kind);

/** The values that a JSON Schema takes, in a few words. */
export function valuesOf(schema) {
  const { type, items, properties, required = [] } = schema;
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (properties)
    return code(
      `{${Object.keys(properties)
        .map((name) => name + (required.includes(name) ? '' : '?'))
        .join(', ')}}`,
    );
  if (items) return `list${schema.maxItems ? ` (${range(0, schema.maxItems)})` : ''} of ${valuesOf(items)}`;
  if (schema.pattern) return FORMS.get(schema.pattern) ?? `text that matches ${code(schema.pattern)}`;
  if (type === 'string') return bounded('text', range(0, schema.maxLength), ' characters');
  return bounded(type ?? 'any', range(schema.minimum, schema.maximum));
}
