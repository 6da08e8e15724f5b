import type { Progress, RunEvent, ToolCall } from '../api/types';

/** What the events of an unfinished run have shown so far. */
export interface LiveRun {
  reply: string;
  calls: ToolCall[];
  progress: Record<string, Progress>;
}

export const NOTHING_YET: LiveRun = { reply: '', calls: [], progress: {} };

export function withEvent(live: LiveRun, { event, data }: RunEvent): LiveRun {
  switch (event) {
    case 'reply_delta':
      return { ...live, reply: live.reply + data.text };
    case 'reply_reset':
      return { ...live, reply: '' };
    case 'tool_call':
    case 'tool_result':
      return { ...live, calls: mergeCalls(live.calls, [data]) };
    case 'tool_progress':
      return { ...live, progress: { ...live.progress, [data.toolCallId]: data } };
    default:
      return live;
  }
}

/** Events are replayed from the start, so a call may come without the result that is already showing. */
export function mergeCalls(known: ToolCall[], heard: ToolCall[]): ToolCall[] {
  const calls = new Map(known.map((call) => [call.id, call]));
  for (const call of heard) if (call.result || !calls.has(call.id)) calls.set(call.id, call);
  return [...calls.values()];
}
