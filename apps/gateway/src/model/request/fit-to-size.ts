import { crc32 } from 'node:zlib';
import { isRecord, type Named, type Names, type ToolResult } from '#contracts';
import { fold } from '#language';
import type { Exchange } from '../types.js';
import type { ChatMessage, ChatRequest } from '../wire/chat.js';

/** On average, one exchange in this many is a possible start of the history. */
const CUT_SPACING = 4;

/** How many characters of text the messages hold. */
export function sizeOf(messages: ChatRequest['messages']): number {
  let chars = 0;
  for (const { content, tool_calls: calls = [], reasoning_content: reasoning } of messages) {
    chars +=
      (Array.isArray(content)
        ? content.reduce((sum, part) => sum + ('text' in part ? part.text.length : 0), 0)
        : (content?.length ?? 0)) + (typeof reasoning === 'string' ? reasoning.length : 0);
    for (const call of calls) chars += call.function.name.length + call.function.arguments.length;
  }
  return chars;
}

/** The newest whole exchanges that fit, so that no call is parted from its result. */
export function fitHistory(
  history: Exchange[],
  maxChars: number,
  render: (exchange: Exchange) => ChatMessage[],
): ChatMessage[] {
  const kept: { message: string; messages: ChatMessage[] }[] = [];
  let chars = 0;
  for (const exchange of history.toReversed()) {
    const messages = render(exchange);
    chars += sizeOf(messages);
    if (chars > maxChars) break;
    kept.unshift({ message: exchange.message, messages });
  }
  // Dropping one exchange for each new one would change the prompt's front every time, and miss the provider's
  // cache. A cut that is chosen by the exchange's own text stays where it is for several messages.
  const spare = kept.length < history.length ? kept.slice(0, kept.length >> 1) : [];
  const cut = spare.findIndex(({ message }) => crc32(message) % CUT_SPACING === 0);
  return kept.slice(Math.max(0, cut)).flatMap(({ messages }) => messages);
}

const MAX_NAMES_CHARS = 1200;

/** As many of a user's names as fit a prompt. Those that the message holds come first. */
export function fitNames(names: Names, message: string): Names {
  const text = fold(message);
  const isMentioned = (named: Named): boolean =>
    (typeof named === 'string' ? [named] : Object.values(named).flat()).some(
      (word) => typeof word === 'string' && text.includes(fold(word)),
    );
  const all = Object.values(names).flat();
  let room = MAX_NAMES_CHARS;
  const kept = new Set(
    [...new Set([...all.filter(isMentioned), ...all])].filter((named) => (room -= JSON.stringify(named).length) >= 0),
  );
  return Object.fromEntries(
    Object.entries(names).map(([kind, list]) => [kind, list.filter((named) => kept.has(named))]),
  );
}

const FIRST_ITEMS = 200;
const SHORTEST_TEXT_CHARS = 80;

/** A result as JSON of at most `maxChars`. Lists and long texts lose their ends, and `truncated` says so. */
export function boundResult(result: ToolResult, maxChars: number): string {
  const whole = JSON.stringify(result);
  if (whole.length <= maxChars) return whole;

  for (let items = FIRST_ITEMS; items >= 1; items = Math.floor(items * 0.75)) {
    const textChars = Math.max(SHORTEST_TEXT_CHARS, Math.floor(maxChars / (items > 8 ? 2 : 16 / items)));
    const truncated = `Cut to fit: lists show at most their first ${items} items, and long texts end in "…". Do not count or add up what is shown; ask for less, or for the next page.`;
    const cut = JSON.stringify({ ...(shorten(result, items, textChars) as ToolResult), truncated });
    if (cut.length <= maxChars) return cut;
  }
  const { success, code, message } = result;
  const truncated = 'Cut to fit: all details are left out.';
  return JSON.stringify({ success, code, message: shorten(message, 0, SHORTEST_TEXT_CHARS * 2), truncated });
}

function shorten(value: unknown, items: number, textChars: number): unknown {
  if (typeof value === 'string')
    return value.length > textChars ? `${value.slice(0, textChars).toWellFormed()}…` : value;
  if (Array.isArray(value)) return value.slice(0, items).map((item) => shorten(item, items, textChars));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, shorten(field, items, textChars)]));
}
