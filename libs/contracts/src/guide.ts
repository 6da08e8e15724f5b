import type { Args } from './result.js';

/** What lets the gateway doubt a model's write, and ask the user first. A tool with no `checks` is never doubted. */
export interface Checks {
  /** Fields whose numbers must come from the conversation. A dot goes into a list or an object: `lines.price`. */
  amounts?: string[];
  /** Words that mark the number after them as something else than these amounts, such as "serial number". */
  notAfter?: string[];
  /** It changes or removes what exists: always, or where a field has one of these values. */
  changes?: true | Record<string, string[]>;
  /** Fields in which a JSON plan's call must agree with the stand-in's, each with its value when it is left out. */
  compared?: Record<string, string | number | boolean | null>;
  /** The field that takes the id of the picture which the call was read from. */
  picture?: string;
}

/** What a toolset says of one of its tools, beside its schema. */
export interface ToolGuide {
  /** It is shown to the model in every request. */
  core?: boolean;
  /** Words in a message that call for it. Those of its name always do. */
  cues?: string[];
  /** It is shown once one of these tools has been called in the last few messages. */
  follows?: string[];
  /**
   * Optional fields that a JSON plan may fill only if the message holds one of these words, or a refusal names the field.
   * `@kind` stands for the user's own names of that kind.
   */
  fieldCues?: Record<string, string[]>;
  /** How a reply says that it was done, such as "shipped" or 发货. */
  done?: string[];
  /** For a read: the `message` of its result is a whole answer to the user. */
  answers?: boolean;
  checks?: Checks;
  /** While this tool is on offer, the model is told the `currency` of the user's profile. */
  showCurrency?: boolean;
}

/** A message, and the right answer to it. It is shown together with the tools that it calls. */
export type Example = { message: string } & ({ calls: { name: string; args: Args }[] } | { reply: string });

/** A thing that a user has named. Whatever stands beside `name` helps to tell which one a message means. */
export type Named = string | { name: string; [detail: string]: unknown };

/** A user's own names, by kind of thing. */
export type Names = Record<string, Named[]>;

export interface OwnNames {
  names: Names;
  /** Users whose names have the same value here have the same names, so what one of them adds reaches all. */
  sharedAs?: string;
}

/** One toolset's names for one user, in the shared database. */
export interface NamesRecord extends OwnNames {
  /** The user's id and the toolset's name. */
  _id: string;
}

export const namesId = (userId: string, toolset: string): string => `${userId} ${toolset}`;

/** Where executors tell gateways the id of a record that has changed, or nothing if several have. */
export const NAMES_CHANNEL = 'names';

/** Every value at a path of `Checks.amounts`. */
export function valuesAt(args: Args, path: string): unknown[] {
  const inside = (value: unknown, field: string): unknown =>
    typeof value === 'object' && value !== null ? ((value as Args)[field] ?? []) : [];
  return path.split('.').reduce<unknown[]>((values, field) => values.flatMap((value) => inside(value, field)), [args]);
}

export const isChange = ({ changes = {} }: Checks, args: Args): boolean =>
  changes === true || Object.entries(changes).some(([field, values]) => values.includes(args[field] as string));
