import { isRecord, type ToolResult } from '#contracts';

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
