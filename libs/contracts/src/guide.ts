import type { Args } from './result.js';

/** How a model's write is checked against the conversation. With any `checks`, a mere question never writes unasked. */
export interface Checks {
  /** Fields whose numbers must come from the conversation. A dot goes into a list or an object: `lines.quantity`. */
  amounts?: string[];
  /** Words that mark the number after them as something other than these amounts, such as "serial number". */
  notAfter?: string[];
  /** It changes or removes what exists: always, or where a field has one of these values. */
  changes?: true | Record<string, string[]>;
  /** Fields in which a small model's call must agree with the stand-in's, each with its value when it is left out. */
  compared?: Record<string, string | number | boolean | null>;
  /** Further fields that must be the same as the stand-in's, where it goes first, for a model's call to run unasked. */
  agreed?: string[];
  /** The field that takes the id of the picture which the call was read from. */
  picture?: string;
}

/** What a toolset says of one of its tools, beside its schema. */
export interface ToolGuide {
  /** It is shown in every request, and its toolset's other tools only once a conversation calls for them. */
  core?: boolean;
  /** Words in a message that call for it. Its name always does. */
  cues?: string[];
  /** It is shown once one of these tools has been called for an earlier message. */
  follows?: string[];
  /**
   * Optional fields that a small model may fill only if the message holds one of these words, or a refusal names the field.
   * `@kind` stands for the user's own names of that kind.
   */
  fieldCues?: Record<string, string[]>;
  /** How a reply says that it was done, such as "shipped" or 发货. Without these, no reply is checked for it. */
  done?: string[];
  /** For a read: the `message` of its result is a whole answer to the user. */
  answers?: boolean;
  checks?: Checks;
  /**
   * A write is never made twice in a run: a repeat gets the first call's result. A write that an earlier message made is
   * stopped where the user only talks about it.
   */
  noRepeats?: boolean;
  /** While this tool is on offer, the model is told the `currency` of the user's profile. */
  showCurrency?: boolean;
  /**
   * Under `STAND_IN_FIRST`, the toolset's stand-in reads each message before the model, and the model's write is a draft
   * unless the stand-in agrees with it.
   */
  standInFirst?: boolean;
}

/** A message, and the right answer to it. It is shown together with the tools that it calls. */
export type Example = { message: string } & ({ calls: { name: string; args: Args }[] } | { reply: string });

/** A thing that a user has named. Other fields, such as aliases, help to tell which one a message means. */
export type Named = string | { name: string; [detail: string]: unknown };

/** A user's own names, by kind of thing. */
export type Names = Record<string, Named[]>;

export interface OwnNames {
  names: Names;
  /** Users with the same value here, such as a team's id, and the same tenant share their names. */
  sharedAs?: string;
}

/** One toolset's names for one user, in the shared database. */
export interface NamesRecord extends OwnNames {
  /** From `namesId`. */
  _id: string;
}

/** Whose names they are. A toolset may give other names in another tenant, or under another key's context. */
export interface NamesOwner {
  userId: string;
  tenant?: string;
  binding?: string;
}

export const namesId = ({ userId, tenant, binding }: NamesOwner, toolset: string): string =>
  `${userId} ${toolset}${(tenant ?? binding) ? ` ${JSON.stringify([tenant, binding])}` : ''}`;

/** The Redis channel for invalidations. A message is a changed record's id, or empty if several have changed. */
export const NAMES_CHANNEL = 'names';

/** Every value at a path of `Checks.amounts`. */
export function valuesAt(args: Args, path: string): unknown[] {
  const inside = (value: unknown, field: string): unknown =>
    typeof value === 'object' && value !== null ? ((value as Args)[field] ?? []) : [];
  return path.split('.').reduce<unknown[]>((values, field) => values.flatMap((value) => inside(value, field)), [args]);
}

export const isChange = ({ changes = {} }: Checks, args: Args): boolean =>
  changes === true || Object.entries(changes).some(([field, values]) => values.includes(args[field] as string));
