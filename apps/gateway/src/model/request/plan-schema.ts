import type { Args, JsonSchema, Named, ToolEntry } from '#contracts';
import { fold, holdsWord, onlyAsks, readingOf } from '#language';
import type { Question, Round } from '../types.js';
import { branchesOf, simpleSchema } from './simple-schema.js';

export const closed = (properties: Record<string, JsonSchema>, required = Object.keys(properties)): JsonSchema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/** The steps that a plan may take. A server that enforces it leaves a small model only the choosing. */
export function planSchema(tools: ToolEntry[]): JsonSchema {
  const actions = tools.map(({ name, parameters }) =>
    closed({ name: { enum: [name] }, args: shapeOf(simpleSchema(parameters)) }),
  );
  const reply = closed({ reply: { type: 'string' } });
  if (actions.length === 0) return reply;
  return {
    type: 'object',
    anyOf: [closed({ actions: { type: 'array', minItems: 1, items: { anyOf: actions } } }), reply],
  };
}

/** Bounds and free patterns are left to the executor: they make a server's grammar huge, or fail to compile. */
export function shapeOf(schema: JsonSchema): JsonSchema {
  const { type, enum: choices, pattern, items, properties, required = [] } = schema;
  if (schema.anyOf) return { anyOf: branchesOf(schema).map(shapeOf) };
  if (choices) return { enum: choices };
  if (properties)
    return closed(
      Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, shapeOf(field)])),
      required,
    );
  const isFigures = typeof pattern === 'string' && /^\^(?:\[0-9\]\{\d\}|-)+\$$/.test(pattern);
  return { type, items: items && shapeOf(items), ...(isFigures && { pattern }) };
}

/** A grammar takes required fields first and the others in order. A model that copies another order loses fields. */
export function inSchemaOrder(args: Args, { properties = {}, required = [] }: JsonSchema): Args {
  const names = Object.keys(properties);
  const order = [...names.filter((name) => required.includes(name)), ...names];
  return Object.fromEntries(Object.entries(args).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}

/** Stands for the user's own names of one kind, among a field's cues. */
const OWN_NAMES = '@';

/** What in a conversation can enable an optional field. */
interface Cues {
  /** This message and the one before, folded. */
  text: string;
  /** The words of this run's refusals. */
  askedFor: Set<string>;
  /** The user's own names that the text mentions, by their cue. */
  names: Map<string, string[]>;
}

interface Field {
  name: string;
  schema: JsonSchema;
  /** Set where the message mentions exactly one name that the field can hold. */
  only?: string;
}

/**
 * The calls that a plan may make. A small model fills every field that its schema has, so a field with `fieldCues` is
 * there only if the message holds a cue, or a refusal has named the field.
 */
export function planChoices(tools: ToolEntry[], question: Question): ToolEntry[] {
  const { current } = question;
  if (isStuck(current.rounds)) return [];
  if (!current.context || current.context.files) return tools;
  const asks = onlyAsks(readingOf(current.message, current.context));
  const usable = tools.filter(({ guide }) => !(asks && guide?.checks));
  const found = cuesIn(question);
  return (usable.length > 0 ? usable : tools).flatMap((tool) => formsOf(tool, fieldsOf(tool, found)));
}

/** True once the model has only repeated itself for two rounds, or has only repeated calls that were refused. */
export function isStuck(rounds: Round[]): boolean {
  const repeatsOnly = ({ outcomes }: Round): boolean => outcomes.every(({ result }) => result.repeated);
  const [last, before] = rounds.toReversed();
  if (!last || !repeatsOnly(last)) return false;
  // After `repeated`, the model may still insist once.
  return (
    last.outcomes.every(({ result }) => !result.success && result.code !== 'repeated') ||
    (before !== undefined && repeatsOnly(before))
  );
}

export function cuesIn({ current, history, names = {} }: Question): Cues {
  const text = fold(`${history.at(-1)?.message ?? ''}\n${current.message}`);
  const refusals = current.rounds.flatMap(({ outcomes }) =>
    outcomes.filter(({ result }) => !result.success && result.code !== 'doubted'),
  );
  const mentioned = (own: Named[]): string[] =>
    own.filter((each) => mentions(text, each)).map((each) => (typeof each === 'string' ? each : each.name));
  return {
    text,
    askedFor: new Set(refusals.flatMap(({ result }) => result.message.match(/\w+/g) ?? [])),
    names: new Map(Object.entries(names).map(([kind, own]) => [OWN_NAMES + kind, mentioned(own)])),
  };
}

/** The tool's enabled fields. */
export function fieldsOf({ parameters, guide }: ToolEntry, { text, askedFor, names }: Cues): Field[] {
  return Object.entries(parameters.properties ?? {}).flatMap(([name, schema]): Field[] => {
    const cues = guide?.fieldCues?.[name];
    if (!cues || askedFor.has(name) || cues.some((cue) => holdsWord(text, fold(cue)))) return [{ name, schema }];
    const mentioned = cues.flatMap((cue) => names.get(cue) ?? []);
    if (mentioned.length === 0) return [];
    if (schema.type !== 'string') return [{ name, schema }];
    return [{ name, schema: { enum: mentioned }, only: mentioned.length === 1 ? mentioned[0] : undefined }];
  });
}

/** A name that is said once may fill only one field, so the tool gets a variant for each field that could hold it. */
export function formsOf(tool: ToolEntry, fields: Field[]): ToolEntry[] {
  const rivalsOf = (field: Field): Field[] =>
    fields.filter((other) => other !== field && other.only !== undefined && other.only === field.only);
  const without = (rivals: Field[]): ToolEntry => {
    const kept = fields.filter((field) => !rivals.includes(field));
    const properties = Object.fromEntries(kept.map(({ name, schema }) => [name, schema]));
    return { ...tool, parameters: { ...tool.parameters, properties } };
  };
  const contests = fields.map(rivalsOf).filter((rivals) => rivals.length > 0);
  return contests.length > 0 ? contests.map(without) : [without([])];
}

/** People shorten names, so any word of one will do, or any two of its characters. */
export function mentions(text: string, named: Named): boolean {
  const words = typeof named === 'string' ? [named] : Object.values(named).flat();
  const pieces = [...fold(words.join(' ')).matchAll(/[a-z\d]{2,}|(?=(\p{sc=Han}{2}))\p{sc=Han}|(?<!\S)\S(?!\S)/gu)];
  return pieces.some(([piece, pair]) => holdsWord(text, pair ?? piece));
}
