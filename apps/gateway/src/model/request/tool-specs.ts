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
