import { runInNewContext } from 'node:vm';
import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { parseJson, unfence } from './reading/json.js';
import type { ReplyFormat } from './types.js';

/** The schema is a client's, and one with a runaway pattern must not hold up the gateway. */
const MAX_CHECK_MS = 100;
const OPTIONS = { strict: false, logger: false, meta: false, validateSchema: false, inlineRefs: false } as const;

const schemaOf = (format: ReplyFormat): Record<string, unknown> =>
  format.type === 'json_schema' ? (format.json_schema.schema ?? {}) : { type: 'object' };

/** Throws where the schema is none. */
export function compileFormat(format: ReplyFormat): ValidateFunction {
  const { $schema, $async, ...schema } = schemaOf(format);
  const Dialect = /draft-0\d/.test(String($schema)) ? Ajv : Ajv2020;
  return new Dialect({ ...OPTIONS, code: { optimize: false } }).compile(schema);
}

/** The JSON text of a reply, or how it misses the format. */
export function readFormatted(reply: string, format: ReplyFormat): { json: string } | { fault: string } {
  const json = unfence(reply);
  const value = parseJson(json);
  if (value === undefined) return { fault: 'it was not JSON alone' };
  const validate = compileFormat(format);
  try {
    if (runInNewContext('fits()', { fits: () => validate(value) }, { timeout: MAX_CHECK_MS })) return { json };
  } catch {
    return { fault: 'it could not be checked against the schema' };
  }
  const { instancePath, message } = validate.errors![0]!;
  return { fault: `${instancePath || 'it'} ${message}` };
}

/** The schema is also put in words, since not every provider takes `response_format`. */
export function formatNote(format: ReplyFormat, draft?: string, fault?: string): string {
  return [
    draft && `Your reply would be: ${JSON.stringify(draft)}. Say the same, and claim no more.`,
    fault && `Your last answer was refused: ${fault}.`,
    `Answer with JSON alone, which fits this JSON Schema: ${JSON.stringify(schemaOf(format))}`,
  ]
    .filter(Boolean)
    .join(' ');
}
