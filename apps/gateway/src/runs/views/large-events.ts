import type { LoggedEvent } from '#platform';
import type { Run } from '../logic/run.js';
import { viewOfApproval, viewOfCall } from './run-view.js';

/** Every run's events stay in Redis for a while, so none holds more characters than this. */
const MAX_EVENT_LENGTH = 2000;

/** An event whose content a reader takes from the stored run: one of its calls, or its reply from a position on. */
export interface RunLogEvent extends LoggedEvent {
  stored?: { callId: string } | { replyFrom: number };
}

export function byReferenceIfLarge(event: LoggedEvent, stored: RunLogEvent['stored']): RunLogEvent {
  return JSON.stringify(event.data).length > MAX_EVENT_LENGTH ? { ...event, data: {}, stored } : event;
}

export function contentOf({ name, stored }: RunLogEvent, run: Run): unknown {
  if ('replyFrom' in stored!) return { text: (run.reply ?? '').slice(stored.replyFrom) };
  const round = run.rounds.findIndex(({ calls }) => calls.some(({ id }) => id === stored!.callId));
  const call = run.rounds[round]!.calls.find(({ id }) => id === stored!.callId)!;
  if (name === 'approval_required') return viewOfApproval(call);
  return { ...viewOfCall(call, round + 1), ...(name === 'tool_call' && { result: null }) };
}
