import type { RawCall } from '../wire/chat.js';
import { callFromJson, rawCall } from './clean-calls.js';
import { endOfValue, parseJson, unfence } from './json.js';

/** A call that a server left in the text, with the markup that it came from. */
export interface LeakedCall extends RawCall {
  markup: string;
}

interface Format {
  opens: RegExp;
  /** Without it, the block ends where its JSON does. */
  closes?: RegExp;
  read(body: string, name: string): (RawCall | null)[];
}

const DSML = '[｜|]{1,2} ?DSML ?[｜|]{1,2} ?';
const XML_PARAMETER = /<parameter=([\w.-]+)>(.*?)<\/parameter>/gs;
const NAMED_PARAMETER = new RegExp(`<(?:${DSML})?parameter name="([^"]+)"[^<>]*>(.*?)</(?:${DSML})?parameter>`, 'gs');
const KEY_AND_VALUE = /<arg_key>([^<]*)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/gs;

/** In order: a format that may be wrapped in another comes before it. */
const FORMATS: Format[] = [
  // Qwen's XML, and Llama's JSON in the same tag
  {
    opens: /<function=([\w.-]+)>/g,
    closes: /<\/function>/g,
    read: (body, name) => [body.trim().startsWith('{') ? rawCall(name, body) : fromPairs(name, body, XML_PARAMETER)],
  },
  // DeepSeek's DSML, and the same without its prefix
  {
    opens: new RegExp(`<(?:${DSML})?invoke name="([^"]+)">`, 'g'),
    closes: new RegExp(`</(?:${DSML})?invoke>`, 'g'),
    read: (body, name) => [fromPairs(name, body, NAMED_PARAMETER)],
  },
  // Hermes' JSON, or GLM's name and pairs
  {
    opens: /<tool_call>/g,
    closes: /<\/tool_call>/g,
    read(body) {
      const [, name, pairs = ''] = /^\s*([\w.-]+)(.*)$/s.exec(body) ?? [];
      return name ? [fromPairs(name, pairs, KEY_AND_VALUE)] : fromJson(body);
    },
  },
  // GLM, where the server took the outer tag
  {
    opens: /^([\w.-]+)\s*(?=<arg_key>)/g,
    closes: /(?<=<\/arg_value>)\s*$/g,
    read: (body, name) => [fromPairs(name, body, KEY_AND_VALUE)],
  },
  // Kimi, whose later calls depend on seeing its own ids again
  {
    opens: /<\|tool_call_begin\|>\s*([\w.:-]+)\s*<\|tool_call_argument_begin\|>/g,
    closes: /<\|tool_call_end\|>/g,
    read: (body, id) => [rawCall(id, body, id)],
  },
  // DeepSeek V3
  {
    opens: /<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([\w.-]+)(?:<｜tool▁sep｜>)?/g,
    closes: /<｜tool▁call▁end｜>/g,
    read: (body, name) => [rawCall(name, body)],
  },
  // gpt-oss
  { opens: /\bto=(functions\.[\w-]+)[^{}]{0,80}?<\|message\|>\s*(?=\{)/g, read: (body, name) => [rawCall(name, body)] },
  // Mistral, new and old
  {
    opens: /\[TOOL_CALLS\]\s*([\w.-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?\s*(?=\{)/g,
    read: (body, name) => [rawCall(name, body)],
  },
  { opens: /\[TOOL_CALLS\]\s*(?=[[{])/g, read: fromJson },
  // Granite, whose list has no closing tag
  { opens: /<\|?tool_call\|?>\s*(?=\[)/g, read: fromJson },
];

const MARKUP = new RegExp(
  `</?(?:[\\w]+:)?(?:tool_calls?|tool_use|tool_code|function_calls?|arg_key|arg_value)>|<(?:function|parameter)=|<invoke name=|</?${DSML}|<[|｜][\\w▁]+[|｜]>|\\[(?:TOOL_CALLS|TOOL_REQUEST|ARGS)\\]`,
);

/** Whether a text holds call markup of any kind, known or not, other than as `inline code`. */
export const hasMarkup = (text: string): boolean => MARKUP.test(text.replace(/(?<!`)`[^`\n{]{1,40}`/g, ''));

/** The calls in closed blocks of the first format that yields any. */
export function findLeakedCalls(text: string): LeakedCall[] {
  for (const format of FORMATS) {
    const calls = readBlocks(text, format);
    if (calls.length > 0) return calls;
  }
  return [];
}

function readBlocks(text: string, format: Format): LeakedCall[] {
  const opens = new RegExp(format.opens);
  const calls: LeakedCall[] = [];
  for (let opening; (opening = opens.exec(text));) {
    const start = opens.lastIndex;
    const end = endOfBody(text, start, format);
    if (end < 0) break;
    const markup = text.slice(opening.index, end);
    for (const call of format.read(text.slice(start, end), opening[1] ?? '')) if (call) calls.push({ ...call, markup });
    opens.lastIndex = end;
  }
  return calls;
}

function endOfBody(text: string, start: number, { closes }: Format): number {
  if (!closes) return endOfValue(text, start);
  closes.lastIndex = start;
  return closes.exec(text)?.index ?? -1;
}

function fromJson(body: string): (RawCall | null)[] {
  return [parseJson(unfence(body))].flat().map(callFromJson);
}

/** Values stay text here; the schema types them later. Anything but whole pairs makes the block unreadable. */
function fromPairs(name: string, body: string, pair: RegExp): RawCall | null {
  if (body.replace(pair, '').trim() !== '') return null;
  const pairs = [...body.matchAll(pair)].map(([, key = '', value = '']) => [key.trim(), value.trim()]);
  return rawCall(name, Object.fromEntries(pairs));
}
