import type { Type } from '@nestjs/common';
import { z } from 'zod';
import { type Adds, ROLE_NAME } from '#contracts';
import { StartupError } from '#platform';
import type { StandardSchema } from '../input/schema-input.js';
import type { Call, Proposal } from './call.js';

/** Node's timers fire at once when they are set for longer. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export const NO_ARGUMENTS = { type: 'object', properties: {} };

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A JSON Schema is checked at run time, and gives no type.
export type Untyped = any;

type Awaitable<T> = T | PromiseLike<T>;

/** Gives the role that must approve this call, or null if it needs no approver. In a class, `this` is the instance. */
export type Approver<Args = Untyped> = (this: Untyped, args: Args, call: Call) => Awaitable<string | null | undefined>;

export interface ToolOptions<Args = Untyped> {
  /** Up to 64 letters, digits, `_` or `-`. No two toolsets may share one. */
  name: string;
  /** What the model reads to choose it. */
  description: string;
  /**
   * A `read` may run more than once. A `write` runs in a transaction with its receipt. An `external` tool changes
   * something that no transaction covers: it runs at most once, unless it is `idempotent`.
   */
  effect: 'read' | 'write' | 'external';
  /** For an external tool whose receiver honours `call.key`. After a timeout, a throw or a kill, it runs again. */
  idempotent?: boolean;
  /** For how long an idempotent tool may run again: less than its receiver remembers a key. One hour by default. */
  retryForMs?: number;
  /**
   * A DTO class, a JSON Schema, or a Standard Schema such as Zod's. For a method, the default is the type of its first
   * parameter, which needs `emitDecoratorMetadata`.
   */
  input?: StandardSchema<Args> | Type<Args> | Readonly<Record<string, unknown>>;
  /** Arguments, such as a password, that only a direct call may give. They are never stored, logged or shown to a model. */
  secrets?: string[];
  /** Whether it may change or remove what exists. By default, whether it has a preview. */
  destructive?: boolean;
  /**
   * Opens a write that only adds to `POST /v1/capture`, and so to keys with the scope `add`. An object opens only the
   * calls that have no other fields, and one of the listed values: `{ action: ['add'], name: true }`.
   */
  adds?: Adds;
  /**
   * For a write that touches nothing outside its transaction. It skips the look-up of a receipt before each call.
   * A second delivery then runs, and is rolled back.
   */
  repeatable?: boolean;
  /** A role, or a function that chooses one. The call, also a direct one, waits for another user who has that role. */
  approver?: string | Approver<Args>;
  /** False keeps it from models, so that only direct calls reach it. */
  offered?: boolean;
  /**
   * For a read that takes an invitation's `code`, and returns `invitedBy`, a user's id, or refuses with `not_found`. It
   * names the write that takes the same `code` and spends it. With `SIGN_UP`, the gateway makes a user of whoever
   * holds a code that both accept.
   */
  signsUpWith?: string;
  /** False keeps it from REST and MCP, so that only a model's calls reach it. */
  direct?: boolean;
  /** 30 seconds by default. A write's transaction must still end within MongoDB's own limit, 60 seconds. */
  timeoutMs?: number;
}

/** A tool as a plain object. `preview`, `stage` and `lookUp` are as `@Preview`, `@Stage` and `@LookUp`. */
export interface PlainTool<Args = Untyped> extends ToolOptions<Args> {
  run(args: Args, call: Call): unknown;
  preview?(args: Args, call: Call): Awaitable<Proposal | null>;
  stage?(args: Args, call: Call): unknown;
  lookUp?(args: Args, call: Call): unknown;
}

/** Declares a tool for a toolset's `tools`. A Zod schema or a class as its `input` types the arguments of `run`. */
export const tool = <Args = Untyped>(definition: PlainTool<Args>): PlainTool<Args> => definition;

const ROLE = 'must be a role of up to 64 letters, digits or _ - . : or a function that returns one';
const ADDS = 'must be true, or give each allowed field true or a list of its values';
const flag = z.boolean('must be true or false').optional();
const duration = z
  .custom((ms) => typeof ms === 'number' && ms >= 1 && ms <= MAX_TIMER_MS, `must be 1 to ${MAX_TIMER_MS} ms`)
  .optional();

const FIELDS = {
  name: z.custom(
    (name) => typeof name === 'string' && /^[\w-]{1,64}$/.test(name),
    'must be up to 64 letters, digits, _ or -',
  ),
  description: z.string('must be text'),
  effect: z.enum(['read', 'write', 'external'], 'must be read, write or external'),
  idempotent: flag,
  retryForMs: duration,
  input: z.unknown().optional(),
  secrets: z.array(z.string('must list names'), 'must list names').optional(),
  destructive: flag,
  adds: z
    .union([z.literal(true), z.record(z.string(), z.union([z.literal(true), z.array(z.string())]))], ADDS)
    .optional(),
  repeatable: flag,
  approver: z.custom((role) => typeof role === 'function' || isRole(role), ROLE).optional(),
  offered: flag,
  signsUpWith: z.string("must be a tool's name").optional(),
  direct: flag,
  timeoutMs: duration,
} satisfies Record<keyof ToolOptions, z.ZodType>;

export const isRole = (value: unknown): value is string => typeof value === 'string' && ROLE_NAME.test(value);

export const declarationError = (name: string, field: string, fault: string): StartupError =>
  new StartupError(`The tool ${name}: "${field}" ${fault}.`);

/** Refuses options that cannot work, with the tool and the field named. */
export function checkOptions(options: ToolOptions, { hasLookUp }: { hasLookUp: boolean }): void {
  const refuse = (field: string, fault: string): never => {
    throw declarationError(options.name, field, fault);
  };
  // A misspelt option, such as an approver, must not be switched off in silence.
  const unknown = Object.keys(options).find((field) => !Object.hasOwn(FIELDS, field));
  if (unknown) refuse(unknown, `is no option. The options are: ${Object.keys(FIELDS).join(', ')}`);
  const issue = z.object(FIELDS).safeParse(options).error?.issues[0];
  if (issue) refuse(String(issue.path[0]), issue.message);

  const { effect, idempotent, retryForMs, repeatable, secrets, approver, direct, offered } = options;
  const isExternal = effect === 'external';
  if (idempotent && !isExternal) refuse('idempotent', 'is only for an external tool');
  if (hasLookUp && !isExternal) refuse('lookUp', 'is only for an external tool');
  if (retryForMs !== undefined && !idempotent) refuse('retryForMs', 'is only for an idempotent tool');
  if (options.adds && effect === 'read') refuse('adds', 'is not for a read');
  if (repeatable && isExternal) refuse('repeatable', 'is not for an external tool');
  if (secrets && isExternal) refuse('secrets', 'is not for an external tool, whose arguments are stored');
  if (secrets && approver) refuse('secrets', 'is not for a tool with an approver, whose arguments are stored');
  if (secrets && direct === false) refuse('secrets', 'come only in direct calls, so "direct" cannot be false');
  if (direct === false && offered === false) refuse('direct', 'and "offered" are both false, so nothing can call it');
}
