import { api, ApiError, bodyOf } from '../api/client';
import { followRun } from '../api/follow-run';
import { withRetries } from '../api/retry';
import type { ApprovalStates, Run, ToolCall } from '../api/types';
import { refreshLedger } from '../books/books';
import { putRun } from '../chat/queries';

/** The call is named, so that a repeat can never approve something that the run asked for since. */
function post(
  runId: string,
  toolCallId: string,
  approve: boolean,
  args?: Record<string, unknown>,
): Promise<Run | ApprovalStates> {
  const params = { path: { id: runId }, header: { Prefer: 'respond-async' } };
  return withRetries(() =>
    bodyOf(api.POST('/v1/runs/{id}/approvals', { params, body: { approve, toolCallId, args } })),
  );
}

/** For a call of the user's own run. */
export const answer = post as (...args: Parameters<typeof post>) => Promise<Run>;

/** An approver is told the call's state, and nothing of the run. */
export async function answerAsApprover(
  runId: string,
  toolCallId: string,
  approve: boolean,
): Promise<ApprovalStates['approvals'][number]['state']> {
  const { approvals } = (await post(runId, toolCallId, approve)) as ApprovalStates;
  return approvals.find((call) => call.toolCallId === toolCallId)!.state;
}

/** Throws where a request that the user means to replace was confirmed elsewhere, since both would then be done. */
function requireNotDone({ toolCalls }: Run, toolCallId: string): void {
  const { result } = toolCalls.find(({ id }) => id === toolCallId)!;
  if (!result || result.success || result.code === 'outcome_unknown')
    throw new ApiError(409, { code: 'already_confirmed' });
}

/** Declines a request, for the user to do the same by hand. */
export async function withdraw(runId: string, toolCallId: string): Promise<void> {
  const run = await answer(runId, toolCallId, false);
  putRun(run);
  requireNotDone(run, toolCallId);
}

/**
 * Approves a call with other arguments. Their refusal is thrown, and the request stays open. Gives false where the
 * request had expired or been dropped meanwhile.
 */
export async function approveEdited(
  runId: string,
  toolCallId: string,
  args: Record<string, unknown>,
): Promise<boolean> {
  const taken = await answer(runId, toolCallId, true, args).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.code === 'conflict')) throw error;
  });
  if (!taken) return withdraw(runId, toolCallId).then(() => false);
  const run = await untilDecided(taken, toolCallId);
  putRun(run);
  const result = run.pendingApprovals.find((asked) => asked.toolCallId === toolCallId)?.refusedEdit;
  if (result) throw new ApiError(422, result);
  await refreshLedger();
  return true;
}

/** The run once one call has its result, or waits again. The reply may take a model much longer. */
function untilDecided(run: Run, callId: string): Promise<Run> {
  const following = new AbortController();
  const withResult = (done: ToolCall): Run => ({
    ...run,
    toolCalls: run.toolCalls.map((call) => (call.id === callId ? done : call)),
  });
  return new Promise<Run>((resolve, reject) => {
    followRun(run.id, {
      signal: following.signal,
      onEvent: ({ event, data }) => event === 'tool_result' && data.id === callId && resolve(withResult(data)),
    }).then(resolve, reject);
  }).finally(() => following.abort());
}
