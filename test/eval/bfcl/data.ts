import { readFileSync } from 'node:fs';
import type { Args, JsonSchema } from '#contracts';
import { type Case, parseCases, sample } from '../../../apps/cli/src/eval/cases.js';

export interface BfclTool {
  name: string;
  group: string;
  description: string;
  effect: 'read' | 'write';
  input: JsonSchema;
}

interface Bfcl {
  tools: BfclTool[];
  conversations: { id: string; groups: string[]; turns: { text: string; calls: [string, Args][] }[] }[];
}

/** First turns that are offered the same tools. */
export interface Batch {
  tools: BfclTool[];
  cases: Case[];
  /** The cases, as a file for `tallyline eval`. */
  lines: string;
}

/** Both sides are told this, and get this from every call: BFCL's own back ends are not run. */
export const INSTRUCTIONS = 'Do what the user asks, with the tools.';
export const RESULT = { success: true, message: 'OK' } as const;

export const readBfcl = (file: string): Bfcl => JSON.parse(readFileSync(file, 'utf8'));

/** A sample of first turns, in an order in which neighbours' prompts share their front. */
export function batchesOf(file: string, size: number, seed: string, only?: string[]): Batch[] {
  const { tools, conversations } = readBfcl(file);
  const toolsIn = (group: string): BfclTool[] => tools.filter((tool) => tool.group === group);
  const lines = conversations.map(({ id, turns: [first] }) =>
    JSON.stringify({
      name: id,
      message: first!.text,
      profile: { locale: 'en-US', currency: 'USD' },
      expect: first!.calls.map(([tool, args]) => ({ tool, args })),
    }),
  );
  const groupsOf = ({ line }: Case): string =>
    conversations[line - 1]!.groups.toSorted((a, b) => toolsIn(b).length - toolsIn(a).length).join(' ');
  const all = parseCases(lines.join('\n'), file).filter(({ line }) =>
    conversations[line - 1]!.groups.every((group) => only?.includes(group) ?? true),
  );
  const chosen = sample(all, size, seed);
  return [...new Set(chosen.map(groupsOf))].sort().map((groups) => {
    const cases = chosen.filter((each) => groupsOf(each) === groups);
    return {
      tools: groups.split(' ').flatMap(toolsIn),
      cases,
      lines: cases.map(({ line }) => lines[line - 1]).join('\n'),
    };
  });
}
