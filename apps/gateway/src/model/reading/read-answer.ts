import { coerceArguments, isRecord, type JsonSchema, type ToolEntry } from '#contracts';
import { packReplay } from '../request/replay.js';
import type { Question, AssistantMessage } from '../types.js';
import { textOf } from '../wire/call-assembler.js';
import type { Completion, RawCall } from '../wire/chat.js';
import { callFromJson, type CleanCall, cleanCalls, toolNamed } from './clean-calls.js';
import { findObjects, parseJson, wholeJson } from './json.js';
import { findLeakedCalls, hasMarkup } from './leaked-calls.js';
import { findPlan, isPlan } from './plan.js';

/** More than a person dictates in one message; a model past it is looping. */
const MAX_CALLS = 64;

/** Why an answer cannot be used. */
export type Flaw =
  'empty' | 'unreadable' | 'garbled' | 'forbidden_call' | 'too_many_calls' | 'interrupted' | 'only_thought';

export interface Expectation {
  question: Question;
  /** Which model this is, for replay. */
  source: string;
  mayCall: boolean;
  /** The request asked for a plan, or showed the model earlier ones. */
  plan: boolean;
  /** The answer hit the token limit. */
  cut: boolean;
}

/** Turns a completion into a clean assistant message. `content` is its text without the reasoning. */
export function readAnswer(completion: Completion, content: string, expected: Expectation): AssistantMessage | Flaw {
  const { tools } = expected.question;
  const raws = completion.calls;
  if (raws.some((raw) => /^[^{"]*\[(?:ARGS|TOOL_CALLS)\]/.test(raw.arguments))) return 'garbled';

  const found = raws.length > 0 ? { calls: raws } : readText(content, expected);
  if (typeof found === 'string') return found;
  if ('reply' in found) {
    const text = found.reply.trim();
    if ((expected.mayCall && lostACall(completion, text)) || hasMarkup(text)) return 'unreadable';
    if (text === '') return 'empty';
    return { text, calls: [], ...packReplay(expected.source, completion.extras, []) };
  }

  if (!expected.mayCall) return 'forbidden_call';
  const calls = cleanCalls(found.calls, tools, expected.cut && raws.length > 0);
  if (calls.length === 0) return 'unreadable';
  if (calls.length > MAX_CALLS) return 'too_many_calls';
  return {
    text: raws.length > 0 && !hasMarkup(content) ? content : '',
    calls: calls.map((each) => typed(each, tools)),
    ...packReplay(expected.source, completion.extras, calls),
  };
}

/** Whether the model meant to call, and so must keep its tools when it is asked again. */
function lostACall({ finishReason, content, extras }: Completion, reply: string): boolean {
  if (/tool_calls|function_call/i.test(finishReason ?? '')) return true;
  return reply === '' && findLeakedCalls([content, ...Object.values(extras).map(textOf)].join('\n')).length > 0;
}

function readText(text: string, { question, plan }: Expectation): { calls: RawCall[] } | { reply: string } | Flaw {
  const { tools } = question;
  const whole = wholeJson(text);
  if (whole === undefined && hasMarkup(text)) {
    const calls = findLeakedCalls(text).filter(
      ({ name, markup }) => toolNamed(name, tools) && !isQuoted(markup, question),
    );
    if (calls.length > 0) return { calls };
  }
  if (tools.length === 0) return { reply: text };

  const planned = plan || (isPlan(whole) && isRecord(whole.action)) ? findPlan(text) : null;
  if (planned) return planned;

  const calls = bareCalls(whole === undefined && plan ? findObjects(text).objects : [whole].flat(), tools);
  if (calls.length === 0) return { reply: text };
  return whole !== undefined && calls.every((call) => validates(call, tools)) ? { calls } : 'unreadable';
}

/** JSON that names an offered tool and gives it arguments. Any other JSON is an ordinary answer. */
function bareCalls(values: unknown[], tools: ToolEntry[]): RawCall[] {
  const calls = values
    .filter((value) => isRecord(value) && !('description' in value))
    .map(callFromJson)
    .filter((call): call is RawCall => call !== null && toolNamed(call.name, tools) !== undefined);
  return calls.length === values.length ? calls : [];
}

function validates(call: RawCall, tools: ToolEntry[]): boolean {
  const schema = toolNamed(call.name, tools)?.parameters ?? {};
  const given = parseJson(call.arguments);
  if (!isRecord(given)) return false;
  const args = coerceArguments(schema, given);
  const complete = (schema.required ?? []).every((name) => name in args);
  return complete && Object.entries(args).every(([name, value]) => hasType(schema.properties?.[name], value));
}

function hasType(field: JsonSchema | undefined, value: unknown): boolean {
  const type = Array.isArray(value) ? 'array' : typeof value;
  return !field?.type || field.type === type || (field.type === 'integer' && Number.isInteger(value));
}

/** Markup that is also in a tool result is data that the model quotes, and must not run as a call. */
function isQuoted(markup: string, { history, current }: Question): boolean {
  const escaped = JSON.stringify(markup).slice(1, -1);
  const outcomes = [...history, current].flatMap(({ rounds }) => rounds).flatMap((round) => round.outcomes);
  return outcomes.some(({ result }) => JSON.stringify(result).includes(escaped));
}

function typed({ call }: CleanCall, tools: ToolEntry[]): CleanCall['call'] {
  const schema = tools.find(({ name }) => name === call.name)?.parameters;
  return schema && call.args ? { ...call, args: coerceArguments(schema, call.args) } : call;
}
