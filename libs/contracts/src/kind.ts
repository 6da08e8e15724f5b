import type { JsonSchema } from './catalogue.js';
import type { Args } from './result.js';

/** A kind of message, which a small model chooses in one word before it fills in any arguments. */
export interface Kind {
  /** The word. */
  name: string;
  description: string;
  /** Messages of this kind. `args` has the `fields` of each call that the message needs. */
  examples: { message: string; args?: Args[] }[];
  /** The tool that it calls. Without one, nothing is called. */
  tool?: string;
  /** Arguments that all its calls have. */
  args?: Args;
  /** The only fields that the model fills, in order. Without this it fills any of the tool's. */
  fields?: Record<string, KindField>;
  /** For a kind with no tool: what the user is told. Without this the model writes the reply. */
  reply?: [chinese: string, english: string];
}

export interface KindField {
  /** Also where the tool does not require it. */
  required?: boolean;
  /** In place of the tool's own, to allow less. */
  schema?: JsonSchema;
  /** It takes only those of the user's own names that the message mentions. */
  names?: NameRule;
}

export interface NameRule {
  /** Their key in `Names`. */
  of: string;
  /** The values that their details must have. */
  where?: Record<string, string[]>;
  /** The kind itself implies one of them, so the message need not mention it. */
  implied?: boolean;
  /** Where the message mentions none, the model gives a new name, and this call adds it first, as its `field`. */
  add?: { tool: string; args?: Args; field: string };
}
