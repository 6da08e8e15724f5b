import { randomUUID } from 'node:crypto';
import { type Args, isRecord, type ToolEntry } from '#contracts';
import { nineCharId } from '../request/replay.js';
import type { ProposedCall } from '../types.js';
import type { RawCall } from '../wire/chat.js';
import { parseJson } from './json.js';
import { CUT_OFF, readArguments } from './read-arguments.js';

const SEVERAL_SETS =
  'The arguments hold several different JSON objects, so nothing was run. Send one call for each of them.';
const MAX_NAME_CHARS = 64;

export interface CleanCall {
  call: ProposedCall;
  raw: RawCall;
}

/** A call from JSON such as `{name, arguments}`, under any of the keys that models use for the two. */
export function callFromJson(value: unknown): RawCall | null {
  if (!isRecord(value)) return null;
  if (isRecord(value.function)) return callFromJson(value.function);
  const name = value.name ?? value.recipient_name ?? value.tool;
  if (typeof name !== 'string') return null;
  const { name: _name, recipient_name: _recipient, tool: _tool, id: _id, ...beside } = value;
  const key = ['arguments', 'args', 'parameters', 'params', 'input'].find((each) => each in value);
  // Arguments written beside the name are still arguments: dropping them would widen a query.
  return rawCall(name, key ? value[key] : beside);
}

export function rawCall(name: string, args: unknown, id = ''): RawCall {
  return { id, name, arguments: typeof args === 'string' ? args : JSON.stringify(args ?? {}), extras: {} };
}

/** The tool that a name means, once a namespace or a control token is taken off. */
export function toolNamed(name: string, tools: ToolEntry[]): ToolEntry | undefined {
  const exact = tools.find((tool) => tool.name === name);
  if (exact) return exact;
  const bare = name
    .trim()
    .replace(/[<[].*/s, '')
    .replace(/^(?:functions?|tools?|default_api)[.:]/, '')
    .replace(/:\d+$/, '');
  return tools.find((tool) => tool.name === bare);
}

/** Gives each call a legal name, a unique id, and arguments or the reason why it has none. Nameless calls go. */
export function cleanCalls(raws: RawCall[], tools: ToolEntry[], lastIsCut: boolean): CleanCall[] {
  const ids = new Set<string>();
  const uniqueId = (id: string): string => {
    const unique = id.trim() && !ids.has(id) ? id : nineCharId(randomUUID());
    ids.add(unique);
    return unique;
  };
  const named = raws.flatMap(unwrapParallel).filter(({ name }) => name.trim() !== '');
  return named.flatMap((raw) => {
    const tool = toolNamed(raw.name, tools);
    const name = tool?.name ?? raw.name.replace(/[^\w-]/g, '_').slice(0, MAX_NAME_CHARS);
    // Some servers close the JSON of a call that hit the token limit, so that 35 arrives as a valid 3.
    const bodies = lastIsCut && raw === raws.at(-1) ? [{ args: null, problem: CUT_OFF }] : bodiesOf(raw, tool);
    return bodies.map((body) => ({ raw, call: { wireId: uniqueId(raw.id), name, ...body } }));
  });
}

function bodiesOf(raw: RawCall, tool: ToolEntry | undefined): { args: Args | null; problem?: string }[] {
  const reading = readArguments(raw.arguments);
  if ('problem' in reading) return [{ args: null, problem: reading.problem }];
  // The second object may be another call, or a correction of the first. Only for a read is it safe to run both.
  if (reading.sets.length > 1 && tool?.effect !== 'read') return [{ args: null, problem: SEVERAL_SETS }];
  return reading.sets.map((args) => ({ args }));
}

function unwrapParallel(raw: RawCall): RawCall[] {
  const args = raw.name === 'multi_tool_use.parallel' ? parseJson(raw.arguments) : undefined;
  const calls = isRecord(args) && Array.isArray(args.tool_uses) ? args.tool_uses.map(callFromJson) : [];
  return calls.length > 0 && calls.every((call) => call !== null) ? calls : [raw];
}
