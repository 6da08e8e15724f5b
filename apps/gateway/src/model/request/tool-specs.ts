import type { JsonSchema, ToolEntry } from '#contracts';
import type { Traits } from '../traits/traits.js';
import type { ChatTool } from '../wire/chat.js';

export function toolSpec({ name, description, parameters }: ToolEntry, traits: Traits): ChatTool {
  const reduced = traits.plainSchemas ? plain(parameters) : parameters;
  return {
    type: 'function',
    function: { name, description, parameters: traits.nullableOptionals ? nullable(reduced) : reduced },
  };
}

/** The keywords that every provider takes. The executor still validates against the whole schema. */
function plain({ type, description, enum: choices, required, items, properties }: JsonSchema): JsonSchema {
  return {
    type,
    description,
    enum: choices,
    required,
    items: items && plain(items),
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

function mapFields(
  fields: Record<string, JsonSchema>,
  change: (field: JsonSchema, name: string) => JsonSchema,
): Record<string, JsonSchema> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, change(field, name)]));
}

const listings = new WeakMap<ToolEntry, string>();

/**
 * A tool as the JSON plan's prompt lists it: one line for each argument, in far fewer tokens than its schema.
 * Lengths and bounds are left out, since a call that breaks one is told so.
 */
export function toolListing(tool: ToolEntry): string {
  const listing =
    listings.get(tool) ?? [`- ${tool.name}: ${tool.description}`, ...fieldLines(tool.parameters, '  ')].join('\n');
  listings.set(tool, listing);
  return listing;
}

function fieldLines({ properties = {}, required = [], items }: JsonSchema, indent: string): string[] {
  if (items) return fieldLines(items, indent);
  return Object.entries(properties).flatMap(([name, field]) => {
    const about = field.description ?? field.format ?? field.pattern;
    const line = `${indent}${name} (${typeOf(field)}${required.includes(name) ? ', required' : ''})`;
    return [about ? `${line}: ${about}` : line, ...fieldLines(field, `${indent}  `)];
  });
}

function typeOf(field: JsonSchema): string {
  if (field.enum) return field.enum.map((choice) => JSON.stringify(choice)).join(' or ');
  return field.items ? `array of ${typeOf(field.items)}` : (field.type ?? 'any');
}
