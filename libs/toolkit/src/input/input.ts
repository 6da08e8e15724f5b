import type { Type } from '@nestjs/common';
import { type Args, coerceArguments, type GroundedFields, isRecord, type JsonSchema } from '#contracts';
import { StartupError } from '#platform';
import { ToolError } from '../declare/call.js';
import { dtoChecker } from './dto-input.js';
import { jsonSchemaChecker, type StandardSchema, standardSchemaChecker } from './schema-input.js';

const MAX_FAULTS_NAMED = 10;
/** With any of these, a schema may take fields that its `properties` do not list. */
const OPEN_KEYWORDS = ['additionalProperties', 'patternProperties', 'allOf', 'anyOf', 'oneOf', 'if', '$ref'];

export type Checked = { value: object } | { faults: string[] };

/** A tool's `input`, whichever way it was declared. */
export interface Checker {
  parameters: JsonSchema;
  grounding: GroundedFields;
  check(args: Args): Checked | Promise<Checked>;
}

export function checkerOf(tool: string, input: unknown): Checker {
  try {
    const checker = anyChecker(input);
    if (checker.parameters.type !== 'object') throw new Error('it does not describe an object');
    return checker;
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(
      `The tool ${tool} needs a DTO class, a JSON Schema or a Standard Schema as its "input": ${(error as Error).message}.`,
    );
  }
}

function anyChecker(input: unknown): Checker {
  // `Object` is what TypeScript emits for an interface.
  if (!input || input === Object) throw new Error('it has none');
  if ((input as Partial<StandardSchema>)['~standard']) return standardSchemaChecker(input as StandardSchema);
  if (typeof input === 'function' && input.prototype) return dtoChecker(input as Type<object>);
  if (isRecord(input) && input.type === 'object') return jsonSchemaChecker(input);
  throw new Error('it is none of these, or does not describe an object');
}

/** The arguments as the tool takes them, or a refusal that names each field to mend. */
export async function readArguments(
  tool: string,
  { parameters, check }: Checker,
  args: Args,
  secrets: string[] = [],
): Promise<object> {
  const known = Object.keys(parameters.properties ?? {});
  const isClosed = parameters.properties && !OPEN_KEYWORDS.some((keyword) => parameters[keyword]);
  // A misspelt filter that was silently dropped would give a wrong answer that looks right.
  const unknown = isClosed ? Object.keys(args).filter((name) => !known.includes(name)) : [];
  if (unknown.length > 0) {
    const names = unknown.slice(0, MAX_FAULTS_NAMED).join(', ');
    const takes = known.filter((name) => !secrets.includes(name));
    throw invalid([`${tool} has no argument ${names}. It takes: ${takes.join(', ') || 'none'}`]);
  }
  const checked = await check(coerceArguments(parameters, args));
  if ('faults' in checked) throw invalid(checked.faults);
  return checked.value;
}

const invalid = (faults: string[]): ToolError =>
  new ToolError('invalid_arguments', `${faults.slice(0, MAX_FAULTS_NAMED).join('; ')}.`);
