import type { ToolCall } from '../api/types';

/** The card of such a read shows all that its message says. */
const isWholeAnswer = ({ result }: ToolCall): boolean =>
  Boolean(result?.byCategory ?? result?.budgets ?? result?.schedules);

/**
 * A reply without the lines that only repeat the message of a write, a file, a refusal or a sum, as the phrasebook's do:
 * its card says the same. A line that is still being written is held back for as long as it may turn out to be one.
 */
export function beyondCards(reply: string, calls: ToolCall[], isWhole: boolean): string {
  const said = calls.flatMap((call) => {
    const { result } = call;
    const isShown = result?.changeId || result?.fileId || result?.success === false || isWholeAnswer(call);
    return isShown ? result!.message.split('\n') : [];
  });
  const repeats = (line: string, isLast: boolean): boolean =>
    said.some((message) => (isLast && !isWhole ? message.startsWith(line) : message === line));
  return reply
    .split('\n')
    .filter((line, index, lines) => !repeats(line, index === lines.length - 1))
    .join('\n')
    .trim();
}

/** The phrasebook follows a list's or a summary's own line with its rows, for clients that draw no cards. */
export function withoutRows(reply: string, calls: ToolCall[]): string {
  const answers =
    calls.length > 0 && calls.every((one) => one.result?.byCategory && reply.includes(one.result.message));
  if (answers) return '';
  const [call, another] = calls;
  const [line = ''] = reply.split('\n');
  const result = !another && call?.result;
  const hasCard = result && (result.items || result.reviews);
  return hasCard && result.message.startsWith(line) ? line : reply;
}
