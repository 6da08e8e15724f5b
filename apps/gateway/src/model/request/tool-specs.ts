import type { JsonSchema, ToolEntry } from '#contracts';
import type { Traits } from '../traits/traits.js';
import type { ChatTool } from '../wire/chat.js';
import { branchesOf, mapFields, simpleSchema } from './simple-schema.js';

export function toolSpec({ name, description, parameters }: ToolEntry, traits: Traits): ChatTool {
  const reduced = traits.plainSchemas ? plain(simpleSchema({ ...parameters, type: 'object' })) : parameters;
  return {
    type: 'function',
    function: { name, description, parameters: traits.nullableOptionals ? nullable(reduced) : reduced },
  };
}

/** The keywords that every provider takes, with one type for each field. The executor still checks the whole schema. */
function plain(field: JsonSchema): JsonSchema {
  const [first = field, ...others] = branchesOf(field).filter(({ type }) => type !== 'null');
  const { type = 'string', enum: choices, required, items, properties } = first;
  const alternatives = others.length > 0 && `May also be: ${others.map(typeOf).join(' or ')}.`;
  return {
    type,
    description: [field.description ?? first.description, alternatives].filter(Boolean).join(' ') || undefined,
    enum: choices?.filter((choice) => choice !== null),
    required,
    items: type === 'array' ? plain(items ?? {}) : undefined,
    properties: properties && mapFields(properties, plain),
  };
}

/** For a provider that validates calls itself, and whose models write null for what they leave out. */
function nullable(schema: JsonSchema): JsonSchema {
  const { properties, items, required = [] } = schema;
  const widen = (field: JsonSchema, name: string): JsonSchema =>
    required.includes(name) ? nullable(field) : { anyOf: [nullable(field), { type: 'null' }] };
  return { ...schema, items: items && nullable(items), properties: properties && mapFields(properties, widen) };
}

const listings = new WeakMap<ToolEntry, string>();

/**
 * A tool as the JSON plan's prompt lists it: one line for each argument, in far fewer tokens than its schema.
 * Lengths and bounds are left out, since a call that breaks one is told so.
 */
export function toolListing(tool: ToolEntry): string {
  const listing =
    listings.get(tool) ??
    [`- ${tool.name}: ${tool.description}`, ...fieldLines(simpleSchema(tool.parameters), '  ')].join('\n');
  listings.set(tool, listing);
  return listing;
}

function fieldLines(schema: JsonSchema, indent: string): string[] {
  if (schema.anyOf) return branchesOf(schema).flatMap((form) => fieldLines(form, indent));
  const { properties = {}, required = [], items } = schema;
  if (items) return fieldLines(items, indent);
  return Object.entries(properties).flatMap(([name, field]) => {
    const about = field.description ?? field.format ?? field.pattern;
    const line = `${indent}${name} (${typeOf(field)}${required.includes(name) ? ', required' : ''})`;
    return [about ? `${line}: ${about}` : line, ...fieldLines(field, `${indent}  `)];
  });
}

function typeOf(field: JsonSchema): string {
  if (field.anyOf) return [...new Set(branchesOf(field).map(typeOf))].join(' or ');
  if (field.enum) return field.enum.map((choice) => JSON.stringify(choice)).join(' or ');
  return field.items ? `array of ${typeOf(field.items)}` : (field.type ?? 'any');
}
