import type { ModelFailure } from '../../model/index.js';
import {
  callsOf,
  callsWithJobs,
  changeCalls,
  done,
  isFinished,
  type Rules,
  type Run,
  type RunStatus,
  withNewFencingToken,
} from './run.js';
import { accountOf, mayHaveWritten, notDone, type Reason } from './wording.js';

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

/** When the run must stop waiting for its calls or its user, in epoch milliseconds. */
export function deadlineOf(run: Run, { callDeadlineMs }: Pick<Rules, 'callDeadlineMs'>): number {
  if (isFinished(run)) return Infinity;
  const ends =
    run.status === 'awaiting_approval'
      ? callsOf(run).flatMap(({ state, approval }) => (state === 'asking' ? [approval!.expiresAtMs] : []))
      : callsWithJobs(run).map(({ sentAtMs }) => sentAtMs! + callDeadlineMs);
  return Math.min(...ends);
}

export function enforceDeadline(run: Run, rules: Rules): Run {
  if (rules.nowMs < deadlineOf(run, rules)) return run;
  if (run.status === 'awaiting_approval') return abandonApproval(run, 'approval_expired');
  const message = `No executor answered within ${rules.callDeadlineMs / 1000} s.`;
  return giveUp(run, { code: 'deadline_exceeded', message }, 'timed_out');
}

/**
 * Gives every open call a result. A write whose job was already sent may still commit, so it is `outcome_unknown` until
 * a `settle` job has either found its result or blocked it for good.
 */
function end(run: Run, reason: Reason, cutShort: ModelFailure, statusOf: (ended: Run) => RunStatus): Run {
  if (isFinished(run)) return run;
  const closed = changeCalls(run, (call) => {
    if (call.state === 'done') return call;
    const isOut = call.tool?.effect === 'write' && (call.state === 'running' || call.state === 'settling');
    if (!isOut) return done(call, notDone(run, reason));
    return { ...call, state: 'settling', otherwise: notDone(run, reason), result: notDone(run, 'outcome_unknown') };
  });
  const ended = withNewFencingToken({ ...closed, status: statusOf(closed), cutShort });
  return { ...ended, reply: accountOf(ended) };
}
