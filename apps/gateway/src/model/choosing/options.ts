import type { Kind, ToolEntry } from '#contracts';
import type { Brief, ProposedCall, Question, Shown } from '../types.js';

/** One word that the model may answer: a declared kind, or a tool that has none. */
export interface Option extends Omit<Kind, 'tool'> {
  tool?: ToolEntry;
}

export interface Options {
  /** Listed in the prompt's front, which is the same for every message. */
  usual: Option[];
  /** Tools that this conversation has called for. */
  added: Option[];
  /** The rest, which the model is shown only if it answers `OTHER`. */
  held: Option[];
}

export const NONE = 'none';
export const DONE = 'done';
export const OTHER = 'other';

const MAX_DESCRIPTION_CHARS = 200;

export const briefOf = ({ briefs }: Question, tool: string): Brief | undefined =>
  briefs.find(({ tools }) => tools.includes(tool));

export const declaresKinds = (question: Question, tool: string): boolean =>
  Boolean(briefOf(question, tool)?.kinds?.length);

export function optionsOf(question: Question, { core, added }: Shown): Options {
  const { tools, briefs } = question;
  const taken = new Set([NONE, DONE, OTHER]);
  // Two toolsets may use one word, and a tool may be named as one of ours.
  const unique = (option: Option): Option => {
    let { name } = option;
    while (taken.has(name)) name += '_';
    taken.add(name);
    return { ...option, name };
  };
  const kinds = briefs
    .filter((brief) => tools.some(({ name }) => brief.tools.includes(name)))
    .flatMap((brief) => brief.kinds ?? [])
    .flatMap((kind) => {
      const tool = tools.find(({ name }) => name === kind.tool);
      return kind.tool && !tool ? [] : [unique({ ...kind, tool })];
    });
  const bare = tools.filter((tool) => !kinds.some((kind) => kind.tool === tool));
  const among = (isIn: (tool: ToolEntry) => boolean): Option[] =>
    bare.filter(isIn).map((tool) => unique(optionOf(tool, question)));
  return {
    usual: [...kinds, ...among((tool) => core.includes(tool))],
    added: among((tool) => added.includes(tool)),
    held: among((tool) => !core.includes(tool) && !added.includes(tool)),
  };
}

/** A tool's examples are those of its toolset that call nothing else. */
function optionOf(tool: ToolEntry, question: Question): Option {
  const examples = (briefOf(question, tool.name)?.examples ?? []).flatMap((example) =>
    'calls' in example && example.calls.every(({ name }) => name === tool.name)
      ? { message: example.message, args: example.calls.map(({ args }) => args) }
      : [],
  );
  const [sentence = ''] = tool.description.split(/(?<=[.。])\s|\n/);
  return { name: tool.name, description: sentence.slice(0, MAX_DESCRIPTION_CHARS), tool, examples };
}

/** The option that a call stands for: of its tool's kinds, the first whose fixed arguments it has. */
export function optionFor({ name, args }: ProposedCall, options: Option[]): Option | undefined {
  return options.find(
    ({ tool, args: fixed = {} }) =>
      tool?.name === name && Object.entries(fixed).every(([field, value]) => args?.[field] === value),
  );
}
