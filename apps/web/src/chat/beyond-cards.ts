import type { ToolCall } from '../api/types';

/**
 * A reply without the lines that only repeat the message of a write, a file or a refusal, as the phrasebook's do: its card
 * says the same. A line that is still being written is held back for as long as it may turn out to be one.
 */
export function beyondCards(reply: string, calls: ToolCall[], isWhole: boolean): string {
  const said = calls.flatMap(({ result }) =>
    result?.changeId || result?.fileId || result?.success === false ? result.message.split('\n') : [],
  );
  const repeats = (line: string, isLast: boolean): boolean =>
    said.some((message) => (isLast && !isWhole ? message.startsWith(line) : message === line));
  return reply
    .split('\n')
    .filter((line, index, lines) => !repeats(line, index === lines.length - 1))
    .join('\n')
    .trim();
}

/** The phrasebook follows a list's or a summary's own line with its rows, for clients that draw no cards. */
export function withoutRows(reply: string, [call, another]: ToolCall[]): string {
  const [line = ''] = reply.split('\n');
  const result = !another && call?.result;
  const hasCard = result && (result.items || result.reviews || (result.byCategory && !result.byPeriod));
  return hasCard && result.message.startsWith(line) ? line : reply;
}
