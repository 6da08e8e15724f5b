import { plainToInstance } from 'class-transformer';
import { validateSync, type ValidationError } from 'class-validator';
import { type Args, coerceArguments } from '#contracts';
import { ToolError } from '../declare/call.js';
import type { DeclaredTool } from '../declare/collect-tools.js';

const MOST_FAULTS_NAMED = 10;

/** The arguments as the tool's DTO, or a refusal that names each field to mend. */
export function readArguments({ entry, input }: Pick<DeclaredTool, 'entry' | 'input'>, args: Args): object {
  const known = Object.keys(entry.parameters.properties ?? {});
  // A misspelt filter that was silently dropped would give a wrong answer that looks right.
  const unknown = Object.keys(args).filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    const names = unknown.slice(0, MOST_FAULTS_NAMED).join(', ');
    throw invalid([`${entry.name} has no argument ${names}. It takes: ${known.join(', ') || 'none'}`]);
  }

  const dto = plainToInstance(input, coerceArguments(entry.parameters, args));
  const errors = validateSync(dto, { whitelist: true, forbidNonWhitelisted: true, forbidUnknownValues: false });
  if (errors.length > 0) throw invalid(errors.flatMap((error) => faultsOf(error, '')));
  return dto;
}

function faultsOf({ property, value, constraints = {}, children = [] }: ValidationError, path: string): string[] {
  if (value === undefined) return [`${path}${property} is required`];
  // A value of the wrong type fails every rule, and only the type is worth saying.
  const wrongType = ['isString', 'isNumber', 'isInt', 'isBoolean', 'isArray'].find((rule) => rule in constraints);
  const own = wrongType ? [constraints[wrongType]!] : Object.values(constraints);
  return [
    ...own.map((fault) => path + fault.replace(' conforming to the specified constraints', '')),
    ...children.flatMap((child) => faultsOf(child, `${path}${property}.`)),
  ];
}

const invalid = (faults: string[]): ToolError =>
  new ToolError('invalid_arguments', `${faults.slice(0, MOST_FAULTS_NAMED).join('; ')}.`);
