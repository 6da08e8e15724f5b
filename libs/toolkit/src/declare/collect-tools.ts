import { isRecord, type JsonSchema, type OwnNames, splitSecrets, type ToolEntry } from '#contracts';
import { digest, StartupError } from '#platform';
import { errorOfTool, unlessRefused } from '../execute/results.js';
import { type Checker, checkerOf } from '../input/input.js';
import type { TimedWork } from '../timed/every.js';
import type { Call, Delivery, Proposal } from './call.js';
import type { Declaration, Role } from './decorators.js';
import { checkOptions, declarationError, isRole, NO_ARGUMENTS, type PlainTool, type ToolOptions } from './tool.js';

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_RETRY_FOR_MS = 3600_000;
const ROLES_BY_FIELD = { run: 'tool', preview: 'preview', stage: 'stage', lookUp: 'look-up' } as const;

/** However it refuses a call, it rejects with a `ToolError`. */
type Method<Result> = (args: object, call: Call) => Promise<Result>;

export interface DeclaredTool {
  entry: ToolEntry;
  input: Checker;
  timeoutMs: number;
  repeatable?: boolean;
  idempotent?: boolean;
  retryForMs: number;
  run: Method<unknown>;
  preview?: Method<Proposal | null>;
  stage?: Method<unknown>;
  lookUp?: Method<unknown>;
  /** For an `approver` that is a function. */
  chooseApprover?: Method<string | undefined>;
}

export interface DeclaredToolset {
  tools: Map<string, DeclaredTool>;
  senders: Map<string, (payload: unknown, delivery: Delivery) => Promise<unknown>>;
  erasers: ((userId: string) => Promise<unknown>)[];
  timed: TimedWork[];
  names?: (call: Call) => Promise<OwnNames>;
  draft?: (proposed: { tool: string; args: object }, call: Call) => Promise<string | Proposal>;
}

/** A declared function, whichever way it was declared. */
export interface Handler extends Omit<Declaration, 'method'> {
  /** The object that the function belongs to, for this call. */
  owner(call: Call): Promise<object>;
  invoke(...args: unknown[]): Promise<never>;
}

export function handlersOfPlainTool(tool: PlainTool, index: number): Handler[] {
  const label = `tools[${index}]`;
  if (!isRecord(tool as unknown)) throw new StartupError(`"${label}" must be a @Tools() class or a tool() object.`);
  const { run: _run, preview: _preview, stage: _stage, lookUp: _lookUp, input = NO_ARGUMENTS, ...options } = tool;
  return Object.entries(ROLES_BY_FIELD).flatMap(([field, role]) => {
    const method = tool[field as keyof typeof ROLES_BY_FIELD] as ((...args: unknown[]) => never) | undefined;
    if (method === undefined && role !== 'tool') return [];
    if (typeof method !== 'function') throw declarationError(tool.name ?? label, field, 'must be a function');
    return {
      ...{ role, name: tool.name, label },
      ...(role === 'tool' && { options: { ...options, input } }),
      owner: async () => tool,
      invoke: async (...args) => method.apply(tool, args),
    };
  });
}

/** Puts each tool together from its functions, and refuses declarations that cannot work. */
export function collectTools(handlers: Handler[]): DeclaredToolset {
  const one = (role: Role, name: string): Handler['invoke'] | undefined => {
    const found = handlers.filter((handler) => handler.role === role && handler.name === name);
    if (found.length <= 1) return found[0]?.invoke;
    const places = found.map(({ label }) => label).join(', ');
    throw new StartupError(
      `${name ? `The tool ${name}` : 'This toolset'} has ${found.length} ${role} methods: ${places}.`,
    );
  };

  const tools = new Map<string, DeclaredTool>();
  for (const { name, options, owner } of handlers) {
    if (!options) continue;
    const [preview, stage, lookUp] = [one('preview', name), one('stage', name), one('look-up', name)];
    checkOptions(options, { hasLookUp: Boolean(lookUp) });
    const input = checkerOf(name, options.input);
    tools.set(name, {
      entry: entryOf(options, input, Boolean(preview)),
      input,
      timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      repeatable: options.repeatable,
      idempotent: options.idempotent,
      retryForMs: options.retryForMs ?? DEFAULT_RETRY_FOR_MS,
      run: refusing(one('tool', name)!, unlessRefused),
      preview: preview && refusing(preview, unlessRefused),
      stage: stage && refusing(stage),
      lookUp: lookUp && refusing(lookUp, unlessRefused),
      chooseApprover: chooserOf(options, owner),
    });
  }

  if (tools.size === 0) {
    throw new StartupError('This toolset has no tools: list some under "tools", or mark a provider\'s method @Tool().');
  }
  for (const { name, effect, signsUpWith } of [...tools.values()].map(({ entry }) => entry)) {
    if (signsUpWith && (effect !== 'read' || tools.get(signsUpWith)?.entry.effect !== 'write'))
      throw declarationError(name, 'signsUpWith', 'is for a read, and must name a write of the same toolset');
  }
  const stray = handlers.find(({ role, name }) => role !== 'sender' && name !== '' && !tools.has(name));
  if (stray) throw new StartupError(`There is a ${stray.role} method for ${stray.name}, but no such tool.`);
  return {
    tools,
    senders: new Map(handlers.flatMap(({ role, name }) => (role === 'sender' ? [[name, one(role, name)!]] : []))),
    erasers: handlers.filter(({ role }) => role === 'erase').map(({ invoke }) => invoke),
    timed: handlers.flatMap(({ label, pauseMs, invoke }) => (pauseMs ? [{ name: label, pauseMs, run: invoke }] : [])),
    names: one('names', ''),
    draft: one('draft', ''),
  };
}

function refusing<T>(method: Method<T>, check: (returned: T) => T = (returned) => returned): Method<T> {
  return (args, call) => method(args, call).then(check, (error: unknown) => Promise.reject(errorOfTool(error)));
}

function chooserOf({ name, approver }: ToolOptions, owner: Handler['owner']): DeclaredTool['chooseApprover'] {
  if (typeof approver !== 'function') return undefined;
  return refusing(async (args, call) => {
    const role = (await approver.call(await owner(call), args, call)) ?? undefined;
    if (role === undefined || isRole(role)) return role;
    throw new TypeError(`The tool ${name}: "approver" must return a role or null.`);
  });
}

function entryOf(options: ToolOptions, input: Checker, hasPreview: boolean): ToolEntry {
  const { name, description, effect, destructive, adds, approver, direct, offered = true, timeoutMs = 0 } = options;
  const described: Omit<ToolEntry, 'revision'> = {
    name,
    description,
    ...parametersOf(options, input.parameters),
    effect: effect === 'read' ? 'read' : 'write',
    ...(effect === 'external' && { external: true }),
    destructive: destructive ?? (effect !== 'read' && hasPreview),
    approval: hasPreview || Boolean(approver),
    ...(typeof approver === 'string' && { approver }),
    ...(typeof approver === 'function' && { choosesApprover: true }),
    offered,
    ...(direct === false && { direct }),
    ...(options.signsUpWith && { signsUpWith: options.signsUpWith }),
    grounding: input.grounding,
  };
  // A write never counts as long: later messages may depend on it, so they must wait for it.
  const isLong = effect !== 'write' && timeoutMs > DEFAULT_TIMEOUT_MS;
  return {
    ...described,
    revision: digest(described).slice(0, 16),
    ...(isLong && { long: true }),
    ...(adds && { adds }),
  };
}

/** Secret arguments are left out of the schema, so that nothing that lists tools can offer them. */
function parametersOf(
  { name, secrets, offered }: ToolOptions,
  all: JsonSchema,
): Pick<ToolEntry, 'parameters' | 'secrets'> {
  if (!secrets?.length) return { parameters: all };
  const stray = secrets.find((secret) => !all.properties?.[secret]);
  if (stray) throw declarationError(name, 'secrets', `names ${stray}, which is not one of its arguments`);
  const required = all.required?.filter((field) => !secrets.includes(field));
  if (offered !== false && required?.length !== all.required?.length) {
    throw declarationError(name, 'secrets', 'must be optional for a model to call it. Or set "offered: false"');
  }
  const properties = splitSecrets(all.properties!, secrets).open;
  return { parameters: { ...all, properties, ...(required && { required }) }, secrets };
}
