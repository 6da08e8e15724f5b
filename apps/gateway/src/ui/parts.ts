import type { ToolResult } from '#contracts';
import { isClientCall, type Run, type RunCall, type ToolCallView, viewOfApproval, viewOfRun } from '../runs/index.js';
import type { Metadata } from './wire.js';

/** A call as a chat shows it. Only one that comes from a stored run has `state` and `request`. */
export interface Call extends Pick<ToolCallView, 'id' | 'round' | 'name' | 'args' | 'result' | 'byClient'> {
  state?: RunCall['state'];
  /** What the run's own user is asked. */
  request?: { id: string; descriptor: object };
}

type Outcome =
  | { state: 'output-available'; output: unknown }
  | { state: 'output-error'; errorText: string }
  | { state: 'output-denied' };

/** A call may be asked about twice. Each request has its own id, so that a repeated answer cannot approve the second. */
export const approvalIdOf = ({ id, approval }: RunCall): string => `${id}.${approval!.askedAtMs}`;

export const uiCallsOf = ({ rounds }: Run): Call[] =>
  rounds.flatMap(({ calls }, index) =>
    calls.map((call) => {
      const { id, name, args, result, state, tool } = call;
      const request = state === 'asking' && !tool!.approver ? requestOf(call) : undefined;
      return { id, round: index + 1, name, args, result, state, request, byClient: isClientCall(call) };
    }),
  );

function requestOf(call: RunCall): Call['request'] {
  const { description, doubt, expiresAt } = viewOfApproval(call);
  return { id: approvalIdOf(call), descriptor: { description, doubt, expiresAt } };
}

/** The client must answer it, with a decision or a result. */
export const isForClient = ({ state, request }: Call): boolean => state === 'with_client' || request !== undefined;

/**
 * A settled run's calls, without those that only wait their turn: the SDK would wait for their results before it sent
 * any answer. While the client has calls to run, requests for approval wait too, for the same reason.
 */
export function callsToShow(calls: Call[]): Call[] {
  const next = calls.find(({ result }) => !result);
  const isAskedNow = (call: Call): boolean =>
    next?.state === 'with_client' ? call.state === 'with_client' : call.request !== undefined;
  return calls.filter((call) => call.result || call === next || isAskedNow(call));
}

export function outcomeOf({ byClient }: Call, result: ToolResult): Outcome {
  if (result.success) return { state: 'output-available', output: byClient ? result.output : result };
  return result.code === 'declined' ? { state: 'output-denied' } : { state: 'output-error', errorText: result.message };
}

export function metadataOf(run: Run): Metadata {
  const { id, conversationId, status, error, degradedBy, usage } = viewOfRun(run);
  return { runId: id, conversationId: conversationId!, status, error: error ?? undefined, degradedBy, usage };
}
