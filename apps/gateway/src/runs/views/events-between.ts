import type { LoggedEvent } from '#platform';
import { callsOf, isSettled, type Run, type RunCall } from '../logic/run.js';
import { viewOfApproval, viewOfCall } from './run-view.js';

/** Every run's events stay in Redis for a while, so none holds more characters than this. */
const MAX_EVENT_LENGTH = 2000;

/** An event whose content a reader takes from the stored run: one of its calls, or its reply from a position on. */
export interface RunLogEvent extends LoggedEvent {
  stored?: { callId: string } | { replyFrom: number };
}

/**
 * The events that a change to a run stands for. With no `before`, they are all that it has had so far.
 * `streamed` is the reply text already sent by this step, where that is known.
 */
export function eventsBetween(before: Run | null, after: Run, streamed?: string): RunLogEvent[] {
  const earlier = new Map((before ? callsOf(before) : []).map((call) => [call.id, call]));
  const events: RunLogEvent[] = [];
  const addFor = ({ id }: RunCall, event: RunLogEvent): number =>
    events.push(byReferenceIfLarge(event, { callId: id }));
  if (!before)
    events.push({ name: 'run_created', once: 'created', data: { id: after.id, conversationId: after.conversationId } });

  const reply = after.reply ?? '';
  const replyMayDiffer = streamed !== undefined || !before || before.reply !== after.reply;
  const kept = streamed !== undefined && reply.startsWith(streamed) ? streamed : null;
  if (replyMayDiffer && kept === null) events.push({ name: 'reply_reset', data: {} });

  for (const [index, { calls }] of after.rounds.entries()) {
    for (const call of calls.filter(({ id }) => !earlier.has(id))) {
      addFor(call, {
        name: 'tool_call',
        once: `call ${call.id}`,
        data: { ...viewOfCall(call, index + 1), result: null },
      });
    }
    for (const call of calls) {
      const was = earlier.get(call.id);
      if (call.state === 'asking' && was?.state !== 'asking') {
        addFor(call, {
          name: 'approval_required',
          once: `approval ${call.id} ${call.tool!.revision} ${call.edits ?? 0}`,
          data: viewOfApproval(call),
        });
      }
      if (call.result && call.result !== was?.result) {
        addFor(call, { name: 'tool_result', once: `${call.state} ${call.id}`, data: viewOfCall(call, index + 1) });
      }
    }
  }

  const text = replyMayDiffer ? reply.slice(kept?.length) : '';
  if (text) events.push(byReferenceIfLarge({ name: 'reply_delta', data: { text } }, { replyFrom: kept?.length ?? 0 }));
  // Readers take the run itself from MongoDB.
  if (isSettled(after)) events.push({ name: 'run', data: { version: after.version } });
  return events.map((event) => ({ ...event, fencingToken: after.fencingToken }));
}

function byReferenceIfLarge(event: LoggedEvent, stored: RunLogEvent['stored']): RunLogEvent {
  return JSON.stringify(event.data).length > MAX_EVENT_LENGTH ? { ...event, data: {}, stored } : event;
}

export function contentOf({ name, stored }: RunLogEvent, run: Run): unknown {
  if ('replyFrom' in stored!) return { text: (run.reply ?? '').slice(stored.replyFrom) };
  const round = run.rounds.findIndex(({ calls }) => calls.some(({ id }) => id === stored!.callId));
  const call = run.rounds[round]!.calls.find(({ id }) => id === stored!.callId)!;
  if (name === 'approval_required') return viewOfApproval(call);
  return { ...viewOfCall(call, round + 1), ...(name === 'tool_call' && { result: null }) };
}
