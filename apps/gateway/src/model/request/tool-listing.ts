import type { JsonSchema, ToolEntry } from '#contracts';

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
