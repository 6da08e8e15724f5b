import type { Example, ToolGuide } from './guide.js';
import type { Kind } from './kind.js';
import type { Args } from './result.js';
import type { Vocabulary } from './vocabulary.js';

/** The database that gateways and toolsets both open. It holds the catalogue, names, files and attempts. */
export const SHARED_DATABASE = 'shared';
export const GATEWAY_DATABASE = 'gateway';
export const TOOLSETS_COLLECTION = 'toolsets';
export const NAMES_COLLECTION = 'names';

export interface JsonSchema {
  type?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  enum?: unknown[];
  [keyword: string]: unknown;
}

/** Which of a tool's arguments grounding may read (`amount`) or change (the others), by field name. */
export interface GroundedFields {
  /** A calendar day, `YYYY-MM-DD`, that means today when it is left out. */
  day?: string;
  /** The two ends of a range of days. */
  start?: string;
  end?: string;
  /** `YYYY-MM`. Where a tool also has a range, a call may hold only one of the two. */
  month?: string;
  amount?: string;
}

export const ROLE_NAME = /^[\p{L}\p{N}_.:-]{1,64}$/u;

/** Every call only adds, or only those with no other fields than these. A list names the values that a field must have. */
export type Adds = true | Record<string, true | string[]>;

export function onlyAdds({ adds }: Pick<ToolEntry, 'adds'>, args: Args): boolean {
  if (typeof adds !== 'object') return adds === true;
  return (
    Object.keys(args).every((field) => Object.hasOwn(adds, field)) &&
    Object.entries(adds).every(([field, values]) => values === true || values.includes(args[field] as string))
  );
}

/** All that the gateway knows of a tool. */
export interface ToolEntry {
  name: string;
  description: string;
  parameters: JsonSchema;
  /** Arguments that only a direct call may give. `parameters` leaves them out. */
  secrets?: string[];
  effect: 'read' | 'write';
  /** Its effect lies outside any transaction, so its outcome may stay unknown. Its `effect` is `write`. */
  external?: true;
  /** It may change or remove what exists. */
  destructive: boolean;
  /** It has a preview, and a model's call may need the user's consent. */
  approval: boolean;
  /** Every call waits for another user, who has this role. */
  approver?: string;
  /** Each call needs a preview, whose result names its approver if it has one. */
  choosesApprover?: true;
  /** False for a tool that REST and MCP do not reach. */
  direct?: false;
  /** False for a tool that only direct calls reach, which keeps a model's choice small. */
  offered: boolean;
  grounding: GroundedFields;
  /** A digest of the above, which routes a job to the right version during a deploy. */
  revision: string;
  guide?: ToolGuide;
  /** Which of its calls a key that may only add can cause. */
  adds?: Adds;
  /** It reads invitations, also for someone who is no user yet. This is the write that accepts one. */
  signsUpWith?: string;
  /** It may run for minutes, so later messages of its conversation need not wait for it. */
  long?: true;
}

export const isDirect = ({ direct }: ToolEntry): boolean => direct !== false;

/** A toolset as its executors announce it, in the shared database. */
export interface ToolsetRecord {
  /** The toolset's name. */
  _id: string;
  version: string;
  /** What the model is told about using these tools. */
  guidance: string;
  examples?: Example[];
  kinds?: Kind[];
  vocabulary?: Vocabulary | null;
  /** Its executors post each user's own names. */
  hasNames?: boolean;
  /** Its executors answer in place of a model. */
  hasStandIn?: boolean;
  tools: ToolEntry[];
  /** Its tools' names, under a unique index that stops two toolsets from sharing one. A retired toolset has none. */
  claims?: string[];
  digest: string;
  retired: boolean;
  seenAt: Date;
  /** How many of its outbox messages were still to be sent when an executor last counted. */
  outboxWaiting?: number;
}

/** Splits the fields that `names` lists from the rest. `secret` is null if `all` has none of them. */
export function splitSecrets<T>(
  all: Record<string, T>,
  names: string[] = [],
): { open: Record<string, T>; secret: Args | null } {
  const entries = Object.entries(all);
  const secret = entries.filter(([name]) => names.includes(name));
  if (secret.length === 0) return { open: all, secret: null };
  return {
    open: Object.fromEntries(entries.filter(([name]) => !names.includes(name))),
    secret: Object.fromEntries(secret),
  };
}

export const SECRET_FROM_MODEL =
  'A secret, such as a password, cannot be given in a chat. Tell the user to enter it in the form or command for this.';
