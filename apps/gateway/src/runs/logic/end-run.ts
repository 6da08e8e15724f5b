import type { ModelFailure } from '../../model/index.js';
import { proceed } from './next-step.js';
import {
  callsOf,
  callsWithClient,
  callsWithJobs,
  changeCalls,
  done,
  isApproved,
  isClientCall,
  isFinished,
  isWaiting,
  type Rules,
  type Run,
  type RunStatus,
  withNewFencingToken,
} from './run.js';
import { accountOf, mayHaveWritten, noClientResult, notDone, type Reason } from './wording.js';

/** A client's tool may be a form that a person fills in. */
const MAX_CLIENT_WAIT_MS = 3600_000;

export function cancel(run: Run): Run {
  return end(run, 'cancelled', { code: 'cancelled', message: 'The run was cancelled.' }, () => 'cancelled');
}

/**
 * Ends a run early. If a tool has run, the status is `completed`, since a failure would make the user send the message
 * again.
 */
export function giveUp(run: Run, cause: ModelFailure, reason: Reason = 'cancelled'): Run {
  const achieved = (ended: Run): boolean =>
    mayHaveWritten(ended) || callsOf(ended).some(({ result }) => result?.success);
  return end(run, reason, cause, (ended) => (achieved(ended) ? 'completed' : 'failed'));
}

/**
 * Ends a run whose question went unanswered. The model is not asked for a reply, since it might only repeat the
 * question.
 */
export function abandonApproval(run: Run, reason: 'declined' | 'approval_expired'): Run {
  if (run.status !== 'awaiting_approval') return run;
  return end(run, reason, { code: reason, message: 'The user did not approve.' }, () => 'completed');
}

/** Ends a run whose client sent no results. Nobody is there to read a reply, so the model is not asked for one. */
export function abandonClient(run: Run): Run {
  const cause = { code: 'no_client_result', message: 'The client sent no result for a call of its own tool.' };
  return end(run, 'cancelled', cause, () => 'completed');
}

/** When the run must stop waiting for its calls or its user, in epoch milliseconds. */
export function deadlineOf(run: Run, { callDeadlineMs }: Pick<Rules, 'callDeadlineMs'>): number {
  if (isFinished(run)) return Infinity;
  if (run.status === 'awaiting_client') return callsWithClient(run)[0]!.sentAtMs! + MAX_CLIENT_WAIT_MS;
  const ends =
    run.status === 'awaiting_approval'
      ? callsOf(run).flatMap(({ state, approval }) => (state === 'asking' ? [approval!.expiresAtMs] : []))
      : callsWithJobs(run).map(({ sentAtMs }) => sentAtMs! + callDeadlineMs);
  return Math.min(...ends);
}

export function enforceDeadline(run: Run, rules: Rules): Run {
  if (rules.nowMs < deadlineOf(run, rules)) return run;
  // A yes holds, even if what stands before it is never answered.
  if (isWaiting(run) && callsOf(run).some(isApproved)) return proceed(withoutOverdue(run, rules), rules);
  if (run.status === 'awaiting_approval') return abandonApproval(run, 'approval_expired');
  if (run.status === 'awaiting_client') return abandonClient(run);
  const message = `No executor answered within ${rules.callDeadlineMs / 1000} s.`;
  return giveUp(run, { code: 'deadline_exceeded', message }, 'timed_out');
}

/** Gives a result to each call that a person or a client has not answered in time. */
function withoutOverdue(run: Run, { nowMs }: Rules): Run {
  return changeCalls(run, (call) => {
    const hasExpired = call.state === 'asking' && call.approval!.expiresAtMs <= nowMs;
    if (hasExpired) return done(call, notDone(run, 'approval_expired'));
    const isLeft = run.status === 'awaiting_client' && isClientCall(call) && call.state !== 'done';
    return isLeft ? done(call, noClientResult(run)) : call;
  });
}

/**
 * Gives every open call a result. A write whose job was already sent may still commit, so it is `outcome_unknown` until
 * a `settle` job has either found its result or blocked it for good.
 */
function end(run: Run, reason: Reason, cutShort: ModelFailure, statusOf: (ended: Run) => RunStatus): Run {
  if (isFinished(run)) return run;
  const closed = changeCalls(run, (call) => {
    if (call.state === 'done') return call;
    if (call.state === 'with_client') return done(call, noClientResult(run));
    const isOut = call.tool?.effect === 'write' && (call.state === 'running' || call.state === 'settling');
    if (!isOut) return done(call, notDone(run, reason));
    return { ...call, state: 'settling', otherwise: notDone(run, reason), result: notDone(run, 'outcome_unknown') };
  });
  const ended = withNewFencingToken({ ...closed, status: statusOf(closed), cutShort });
  return { ...ended, reply: accountOf(ended) };
}
