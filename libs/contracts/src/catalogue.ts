import type { Example, ToolGuide } from './guide.js';
import type { Vocabulary } from './vocabulary.js';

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
  /** False for a tool that only direct calls reach, which keeps a model's choice small. */
  offered: boolean;
  grounding: GroundedFields;
  /** A digest of the above, which routes a job to the right version during a deploy. */
  revision: string;
  guide?: ToolGuide;
  /** It may run for minutes, so later messages of its conversation need not wait for it. */
  long?: true;
}

/** A toolset as its executors announce it, in the shared database. */
export interface ToolsetRecord {
  /** The toolset's name. */
  _id: string;
  version: string;
  /** What the model is told about using these tools. */
  guidance: string;
  examples?: Example[];
  vocabulary?: Vocabulary | null;
  /** Its executors post each user's own names. */
  hasNames?: boolean;
  /** Its executors answer in place of a model. */
  hasStandIn?: boolean;
  tools: ToolEntry[];
  /** The tool names that it holds. A unique index on them refuses a clash; a retired toolset holds none. */
  claims?: string[];
  digest: string;
  retired: boolean;
  seenAt: Date;
}
