import { type JsonSchema, type OwnNames, ROLE_NAME, splitSecrets, type ToolEntry } from '#contracts';
import { digest, StartupError } from '#platform';
import { type Checker, checkerOf } from '../input/input.js';
import type { TimedWork } from '../timed/every.js';
import type { Call, Delivery, Outcome, Proposal } from './call.js';
import type { Declaration, Role, ToolOptions } from './decorators.js';

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_RETRY_FOR_MS = 3600_000;

type Method<Result> = (args: object, call: Call) => Promise<Result>;

export interface DeclaredTool {
  entry: ToolEntry;
  input: Checker;
  timeoutMs: number;
  repeatable?: boolean;
  idempotent?: boolean;
  retryForMs: number;
  run: Method<Outcome>;
  preview?: Method<Proposal | null>;
  stage?: Method<unknown>;
  lookUp?: Method<Outcome | null>;
}

export interface DeclaredToolset {
  tools: Map<string, DeclaredTool>;
  senders: Map<string, (payload: unknown, delivery: Delivery) => Promise<unknown>>;
  erasers: ((userId: string) => Promise<unknown>)[];
  timed: TimedWork[];
  names?: (call: Call) => Promise<OwnNames>;
  draft?: (proposed: { tool: string; args: object }, call: Call) => Promise<string>;
}

export interface Handler extends Declaration {
  invoke(...args: unknown[]): Promise<never>;
}

/** Puts each tool together from its methods, and refuses declarations that cannot work. */
export function collectTools(handlers: Handler[]): DeclaredToolset {
  const one = (role: Role, name: string): Handler['invoke'] | undefined => {
    const found = handlers.filter((handler) => handler.role === role && handler.name === name);
    if (found.length > 1)
      throw new StartupError(`${name ? `The tool ${name}` : 'This toolset'} has ${found.length} ${role} methods.`);
    return found[0]?.invoke;
  };

  const tools = new Map<string, DeclaredTool>();
  for (const { name, options } of handlers) {
    if (!options) continue;
    const { description, effect, destructive, offered = true, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    const methods = { preview: one('preview', name), stage: one('stage', name), lookUp: one('look-up', name) };
    refuseFaults(options, methods);
    const input = checkerOf(name, options.input);
    const described: Omit<ToolEntry, 'revision'> = {
      name,
      description,
      ...parametersOf(options, input.parameters),
      effect: effect === 'read' ? 'read' : 'write',
      ...(effect === 'external' && { external: true }),
      destructive: destructive ?? (effect !== 'read' && Boolean(methods.preview)),
      approval: Boolean(methods.preview ?? options.approver),
      ...(options.approver && { approver: options.approver }),
      offered,
      grounding: input.grounding,
    };
    // A write never counts as long: later messages may depend on it, so they must wait for it.
    const isLong = effect !== 'write' && timeoutMs > DEFAULT_TIMEOUT_MS;
    tools.set(name, {
      entry: { ...described, revision: digest(described).slice(0, 16), ...(isLong && { long: true }) },
      input,
      timeoutMs,
      repeatable: options.repeatable,
      idempotent: options.idempotent,
      retryForMs: options.retryForMs ?? DEFAULT_RETRY_FOR_MS,
      run: one('tool', name)!,
      ...methods,
    });
  }

  if (tools.size === 0) throw new StartupError('This toolset has no tools: list its @Tools() classes under "tools".');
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

function refuseFaults(options: ToolOptions, { lookUp }: Pick<DeclaredTool, 'lookUp'>): void {
  const { name, effect, idempotent, retryForMs, repeatable } = options;
  const refuse = (fault: string): never => {
    throw new StartupError(`The tool ${name} ${fault}.`);
  };
  if (!/^[\w-]{1,64}$/.test(name))
    throw new StartupError(`"${name}" is no tool name: use up to 64 of a-z, 0-9, _ and -.`);
  if (!['read', 'write', 'external'].includes(effect)) refuse('needs an "effect": read, write or external');
  if (effect !== 'external' && (idempotent || lookUp)) refuse('must be external to be idempotent or have a look-up');
  if (effect === 'external' && repeatable) refuse('is external, so it cannot be repeatable');
  if (effect === 'external' && options.secrets) refuse('is external, so its arguments are stored and cannot be secret');
  if (options.approver && options.secrets) refuse('waits for an approver, so its arguments cannot be secret');
  if (options.approver !== undefined && !ROLE_NAME.test(options.approver))
    refuse('needs a role as its "approver": up to 64 letters, digits or _ - . :');
  if (retryForMs !== undefined && !idempotent) refuse('must be idempotent to have "retryForMs"');
}

/** Secret arguments are left out of the schema, so that nothing that lists tools can offer them. */
function parametersOf(
  { name, secrets, offered }: ToolOptions,
  all: JsonSchema,
): Pick<ToolEntry, 'parameters' | 'secrets'> {
  if (!secrets?.length) return { parameters: all };
  const stray = secrets.find((secret) => !all.properties?.[secret]);
  if (stray) throw new StartupError(`The tool ${name} has no argument ${stray} to keep secret.`);
  const required = all.required?.filter((field) => !secrets.includes(field));
  if (offered !== false && required?.length !== all.required?.length) {
    throw new StartupError(`No model could call ${name}: make its secret arguments optional, or set "offered: false".`);
  }
  const properties = splitSecrets(all.properties!, secrets).open;
  return { parameters: { ...all, properties, ...(required && { required }) }, secrets };
}
