import { isRecord } from '#contracts';
import { StartupError } from '#platform';
import type { Toolset } from '../toolset.js';
import type { Call } from './call.js';
import { declarationError, type PlainTool, type ToolOptions, type Untyped } from './tool.js';

interface OpenAIFunction {
  name: string;
  description?: string | null;
  parameters?: Readonly<Record<string, unknown>> | null;
}

/** A tool as OpenAI's Chat Completions API takes it, or flat, as its Responses API does. */
export type OpenAITool = { type: string; function?: OpenAIFunction } & Partial<OpenAIFunction>;

export interface OpenAIToolset extends Omit<Toolset, 'tools'> {
  tools: readonly OpenAITool[];
  /** Runs one call. It may return JSON text, plain text or any JSON value. */
  execute(name: string, args: Untyped, call: Call): unknown;
  /** By tool name. A tool that is not listed is `external`, and so runs at most once. */
  effects?: Record<string, ToolOptions['effect']>;
  /** Further options by tool name, such as an `approver` or a `preview`. */
  options?: Record<string, Partial<Omit<PlainTool, 'name' | 'run' | 'effect'>>>;
}

/** Makes a toolset of OpenAI's tool list and one function that runs the calls. */
export function fromOpenAI(given: OpenAIToolset): Omit<Toolset, 'tools'> & { tools: PlainTool[] } {
  const { tools, execute, effects = {}, options = {}, ...toolset } = given;
  if (!Array.isArray(tools)) throw new StartupError('fromOpenAI: "tools" must be a list of OpenAI tools.');
  if (typeof execute !== 'function') throw new StartupError('fromOpenAI: "execute" must be a function.');
  const functions = (tools as OpenAITool[]).map(functionOf);
  for (const [field, byName] of Object.entries({ effects, options })) {
    const stray = Object.keys(byName).find((name) => !functions.some((each) => each.name === name));
    if (stray) throw declarationError(stray, field, 'names it, but it is not in "tools"');
  }
  const effectOf = new Map(Object.entries(effects));
  return {
    ...toolset,
    tools: functions.map(({ name, description, parameters }) => ({
      name,
      description: description ?? name,
      input: Object.keys(parameters ?? {}).length > 0 ? { type: 'object', ...parameters } : undefined,
      effect: effectOf.get(name) ?? 'external',
      ...options[name],
      run: async (args, call) => resultOf(await execute(name, args, call)),
    })),
  };
}

function functionOf(tool: OpenAITool, index: number): OpenAIFunction {
  const declared = tool?.function ?? tool;
  if (tool?.type === 'function' && declared.name) return declared as OpenAIFunction;
  throw new StartupError(`fromOpenAI: "tools[${index}]" must be { type: 'function', function: { name, … } }.`);
}

/** Such functions often report a failure as `{ error }`, which must not be committed or called a success. */
function resultOf(returned: unknown): unknown {
  const value = typeof returned === 'string' ? parsed(returned) : returned;
  return isRecord(value) && value.error && value.success === undefined ? { ...value, success: false } : value;
}

function parsed(text: string): unknown {
  // Only objects and lists are parsed: an id such as "9007199254740993" would lose digits as a number.
  if (!/^\s*[{[]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
