import type { Example, JsonSchema, Kind, ToolEntry, ToolGuide, Vocabulary } from '#contracts';
import { StartupError } from '#platform';

export type { Vocabulary };

/** These may be set for the whole toolset, and a tool's own value wins. */
type ForAllTools = Pick<ToolGuide, 'noRepeats' | 'showCurrency' | 'standInFirst'>;

/** How a model is helped to use a toolset well, and how its calls are checked. */
export interface Guide extends ForAllTools {
  /** By tool name. */
  tools?: Record<string, ToolGuide & NamesGuide>;
  /** Messages, each with the right `calls` or `reply`. One is shown with the tools that it calls. */
  examples?: Example[];
  /** What a small model chooses among, in place of the tools that they call. */
  kinds?: Kind[];
  /** Its own words for units and times, with which messages are read for its tools. */
  vocabulary?: Vocabulary;
}

interface NamesGuide {
  /** True where a write cannot change what `@Names` returns, which saves asking it again. */
  keepsNames?: (args: Record<string, unknown>) => boolean;
}

/** The entries with their guides. A name that fits nothing would silently switch a check off, so it is refused. */
export function withGuides(entries: ToolEntry[], guide: Guide): ToolEntry[] {
  const { tools = {}, examples = [], kinds = [], vocabulary = {}, ...forAll } = guide;
  checkPatterns(vocabulary);
  checkKinds(kinds, entries);
  const mentioned = [
    ...Object.entries(tools).flatMap(([name, { follows = [] }]) => [name, ...follows]),
    ...examples.flatMap((example) => ('calls' in example ? example.calls.map(({ name }) => name) : [])),
  ];
  const unknown = mentioned.find((name) => !entries.some((entry) => entry.name === name));
  if (unknown) throw new StartupError(`The guide names ${unknown}, but there is no such tool.`);

  return entries.map((entry) => {
    const { keepsNames: _keepsNames, ...own } = {
      ...forAll,
      ...(Object.hasOwn(tools, entry.name) && tools[entry.name]),
    };
    const { amounts = [], picture = [], changes = {}, compared, agreed = [] } = own.checks ?? {};
    const missing = [amounts, picture, agreed, Object.keys({ ...own.fieldCues, ...compared, ...Object(changes) })]
      .flat()
      .find((path) => !hasField(entry.parameters, path));
    if (missing) throw new StartupError(`The guide names ${missing} of ${entry.name}, but there is no such field.`);
    return Object.keys(own).length > 0 ? { ...entry, guide: own } : entry;
  });
}

function checkKinds(kinds: Kind[], entries: ToolEntry[]): void {
  for (const kind of kinds) {
    const refuse = (fault: string): never => {
      throw new StartupError(`The guide's kind "${kind.name}" ${fault}.`);
    };
    const checkCall = (tool: string, fields: string[]): void => {
      const { parameters } =
        entries.find(({ name }) => name === tool) ?? refuse(`names ${tool}, but there is no such tool`);
      const missing = fields.find((field) => !hasField(parameters, field));
      if (missing) refuse(`names ${missing} of ${tool}, but there is no such field`);
    };
    if (!/^[\w-]{1,64}$/.test(kind.name)) refuse('must be named by one word of letters, digits, _ or -');
    if (kinds.some((other) => other !== kind && other.name === kind.name)) refuse('is declared twice');
    if (kind.tool) checkCall(kind.tool, Object.keys({ ...kind.args, ...kind.fields }));
    for (const { add } of Object.values(kind.fields ?? {}).flatMap(({ names }) => names ?? []))
      if (add) checkCall(add.tool, [add.field, ...Object.keys(add.args ?? {})]);
  }
}

/** The gateway builds its own patterns from a vocabulary's, so a faulty one must stop the executor and not a message. */
function checkPatterns(value: unknown): void {
  if (typeof value === 'object' && value !== null) return Object.values(value).forEach(checkPatterns);
  if (typeof value !== 'string') return;
  let groups: number;
  try {
    groups = new RegExp(`${value}|`).exec('')!.length - 1;
  } catch {
    throw new StartupError(`The guide's vocabulary has "${value}", which is no regular expression.`);
  }
  if (groups > 0) throw new StartupError(`The guide's vocabulary has a capturing group in "${value}". Write (?:…).`);
}

function hasField(schema: JsonSchema, path: string): boolean {
  const inside = (outer: JsonSchema | undefined, name: string): JsonSchema | undefined =>
    (outer?.items ?? outer)?.properties?.[name];
  return path.split('.').reduce(inside, schema) !== undefined;
}
