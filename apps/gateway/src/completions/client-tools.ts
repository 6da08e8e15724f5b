import { z } from 'zod';
import type { JsonSchema } from '#contracts';
import type { ClientTool } from '../runs/index.js';
import { parseField, refusal } from './parse-field.js';

/** Half of what OpenAI takes in one request, which leaves room for the team's own. */
const MAX_TOOLS = 64;
/** They are stored with the run, and sent with each of its requests to the model. */
const MAX_TOOLS_LENGTH = 64_000;

const toolName = z.string().regex(/^[\w-]{1,64}$/, "a tool's name must be 1 to 64 letters, digits, _ or -");

/** The keywords that the gateway itself reads. The others go to the model as they are. */
const keywords: z.ZodType = z.lazy(() => {
  const inner = z.union([keywords, z.boolean()], 'must be a JSON Schema');
  return z.looseObject({
    description: z.string().optional(),
    properties: z.record(z.string(), inner).optional(),
    required: z.array(z.string()).optional(),
    items: z.union([inner, z.array(inner)], 'must be a JSON Schema').optional(),
    enum: z.array(z.unknown()).optional(),
    anyOf: z.array(inner).optional(),
    oneOf: z.array(inner).optional(),
  });
});

/** One tool on the wire, without its name. */
export const DECLARATION = z.looseObject({
  description: z.string().nullish(),
  parameters: z.looseObject({}).nullish().describe('A JSON Schema of an object.'),
});

export const TOOLS_DESCRIPTION = `The client's own tools: up to ${MAX_TOOLS}, of ${MAX_TOOLS_LENGTH} characters in all.`;

type Declared = z.output<typeof DECLARATION> & { name: string };

/** Checks the body's `tools`. `fieldOf` gives the place of one of them in the body. */
export function readClientTools(
  declared: Declared[],
  fieldOf: (name: string, index: number) => string,
): ClientTool[] | undefined {
  if (declared.length > MAX_TOOLS) throw refusal('tools', `there may be up to ${MAX_TOOLS}`);
  if (JSON.stringify(declared).length > MAX_TOOLS_LENGTH)
    throw refusal('tools', `they may have up to ${MAX_TOOLS_LENGTH} characters in all`);
  const tools = declared.map(({ name, description, parameters }, index) => {
    const field = fieldOf(name.slice(0, 70), index);
    parseField(toolName, name, field);
    if (declared.findIndex((other) => other.name === name) < index) throw refusal(field, `"${name}" is declared twice`);
    const schema: JsonSchema = { type: 'object', properties: {}, ...parameters };
    if (schema.type !== 'object') throw refusal(`${field}.parameters.type`, 'must be "object"');
    parseField(keywords, schema, `${field}.parameters`);
    return { name, description: description ?? '', parameters: schema };
  });
  return tools.length > 0 ? tools : undefined;
}
