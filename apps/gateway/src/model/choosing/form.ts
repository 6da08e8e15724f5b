import type { Args, JsonSchema, NameRule, Names, ToolEntry } from '#contracts';
import { amountsIn, readingOf } from '#language';
import { closed, cuesIn, fieldsOf, formsOf, shapeOf } from '../request/plan-schema.js';
import { simpleSchema } from '../request/simple-schema.js';
import type { Exchange, Question } from '../types.js';
import { fits, type Mention, mentionsIn, nameOf } from './mentions.js';
import type { Option } from './options.js';

/** Past this many ways to place the mentioned names, the first ones are kept. */
const MAX_PLACINGS = 30;

export type Callable = Option & { tool: ToolEntry };

/** What the model fills in for one option, narrowed to what this message can mean. */
export interface Form {
  /** The shapes that one call's fields may have. None where the message lacks a name that is required. */
  shapes: JsonSchema[];
  /** The earlier exchanges that the model is shown. */
  history: Exchange[];
  /** The calls that one filled form stands for. */
  callsOf(filled: Args): { name: string; args: Args }[];
}

/** A tool that adds things with amounts is filled as a list, since one message often gives several. */
export const takesList = ({ guide }: ToolEntry): boolean => Boolean(guide?.checks?.amounts) && !guide?.checks?.changes;

/** The tool with only those fields that the option leaves to the model. It is the same for every message. */
export function narrowed({ tool, fields, args = {} }: Callable): ToolEntry {
  const { properties = {}, required = [], ...rest } = simpleSchema(tool.parameters);
  const own = Object.entries(fields ?? properties)
    .filter(([name]) => !(name in args))
    .map(([name]) => [name, fields?.[name]?.schema ?? properties[name]!] as const);
  const names = own.map(([name]) => name).filter((name) => required.includes(name) || fields?.[name]?.required);
  return { ...tool, parameters: { ...rest, properties: Object.fromEntries(own), required: names } };
}

export function formOf(option: Callable, question: Question): Form {
  const tool = narrowed(option);
  const { current, history } = question;
  if (option.fields) return kindForm(option, tool, question);
  const forms =
    current.context?.files || tool.parameters.anyOf ? [tool] : formsOf(tool, fieldsOf(tool, cuesIn(question)));
  return {
    shapes: forms.map(({ parameters }) => shapeOf(parameters)),
    history,
    callsOf: (filled) => [{ name: tool.name, args: { ...filled, ...option.args } }],
  };
}

function kindForm({ fields = {}, args }: Callable, tool: ToolEntry, question: Question): Form {
  const { current, names = {} } = question;
  const amounts = amountsIn(readingOf(current.message, current.context!)).length;
  // A small model mixes an earlier message into this one, so it sees one only where this may lean on it.
  const history = question.history.slice(-1).filter(({ rounds }) => rounds.length === 0 || amounts === 0);

  const { required = [] } = tool.parameters;
  const plain = fieldsOf(tool, cuesIn({ ...question, history })).filter(
    ({ name }) => !fields[name]!.names && (required.includes(name) || isOpen(name, tool, question)),
  );
  const slots = Object.entries(fields).flatMap(([name, { names: rule }]): Slot[] =>
    rule ? [{ name, rule, found: namesFor(rule, names, current, history), isRequired: required.includes(name) }] : [],
  );
  // With several amounts, it is not known which of them a name goes with.
  const shapes = placings(slots, amounts <= 1).map((placed) => {
    const given = new Map([...plain.map(({ name, schema }) => [name, shapeOf(schema)] as const), ...placed]);
    const ordered = Object.keys(fields).flatMap((name) => (given.has(name) ? [[name, given.get(name)!]] : []));
    return closed(Object.fromEntries(ordered), [...new Set([...required, ...placed.keys()])]);
  });

  const added = new Set<unknown>();
  const callsOf: Form['callsOf'] = (filled) => {
    const first: ReturnType<Form['callsOf']> = [];
    const resolved = { ...filled };
    for (const { name, rule, found } of slots.filter((slot) => slot.name in filled)) {
      const { add } = rule;
      resolved[name] = found.find(({ said }) => said === filled[name])?.name ?? filled[name];
      if (!add || found.length > 0 || added.has(filled[name])) continue;
      added.add(filled[name]);
      first.push({ name: add.tool, args: { ...add.args, [add.field]: filled[name] } });
    }
    return [...first, { name: tool.name, args: { ...resolved, ...args } }];
  };
  return { shapes, history, callsOf };
}

/** A date is not asked for where the message has none, nor where grounding will fill it in. */
function isOpen(field: string, { grounding: { day, start, end, month } }: ToolEntry, { current }: Question): boolean {
  const { context, message } = current;
  if (!context || context.files || ![day, start, end, month].includes(field)) return true;
  return !context.times && readingOf(message, context).times.length > 0;
}

/** The names that a field may take: those in this message, or else those that it implies, or that an earlier one has. */
function namesFor(rule: NameRule, names: Names, current: Exchange, history: Exchange[]): Mention[] {
  const all = names[rule.of] ?? [];
  const fitting = (some: Mention[]): Mention[] => some.filter((each) => fits(each, rule));
  const here = fitting(mentionsIn(current.message, all));
  if (here.length > 0) return here;
  if (rule.implied) return fitting(all.map((named) => ({ named, name: nameOf(named), said: nameOf(named) })));
  return fitting(history.flatMap(({ message }) => mentionsIn(message, all))).map((each) => ({
    ...each,
    said: undefined,
  }));
}

/** A field that takes one of the user's own names. */
interface Slot {
  name: string;
  rule: NameRule;
  found: Mention[];
  isRequired: boolean;
}

/**
 * The ways to put the mentioned names into the fields, each name at most once. The model writes a name as the message
 * does. With `usesAll`, only the ways that use the most whole names are left, since a small model drops them.
 */
function placings(slots: Slot[], usesAll: boolean): Map<string, JsonSchema>[] {
  type Placing = { fields: [string, JsonSchema][]; used: Mention[] };
  let ways: Placing[] = [{ fields: [], used: [] }];
  for (const { name, rule, found, isRequired } of slots) {
    ways = ways.slice(0, MAX_PLACINGS).flatMap(({ fields, used }): Placing[] => {
      const free = found.filter((each) => !used.some((other) => other.name === each.name));
      const filled = free.map((each): Placing => ({
        fields: [...fields, [name, { enum: [each.said ?? each.name] }]],
        used: [...used, each],
      }));
      if (rule.add && found.length === 0) filled.push({ fields: [...fields, [name, { type: 'string' }]], used });
      return isRequired ? filled : [...filled, { fields, used }];
    });
  }
  const whole = ({ used }: Placing): number => (usesAll ? used.filter(({ said }) => said).length : 0);
  const most = Math.max(...ways.map(whole));
  return ways
    .filter((way) => whole(way) === most)
    .slice(0, MAX_PLACINGS)
    .map(({ fields }) => new Map(fields));
}
