import type { ToolCall } from '../api/types';

/**
 * A reply without the lines that only repeat a write's own message, as the phrasebook's do: its card says the same.
 * A line that is still being written is held back for as long as it may turn out to be one.
 */
export function beyondCards(reply: string, calls: ToolCall[], isWhole: boolean): string {
  const said = calls.flatMap(({ result }) => (result?.changeId ? result.message : []));
  const repeats = (line: string, isLast: boolean): boolean =>
    said.some((message) => (isLast && !isWhole ? message.startsWith(line) : message === line));
  return reply
    .split('\n')
    .filter((line, index, lines) => !repeats(line, index === lines.length - 1))
    .join('\n')
    .trim();
}
