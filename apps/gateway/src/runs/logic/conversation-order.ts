import { moveOn } from './approvals.js';
import { callsAskingUser, callsWithJobs, isFinished, type Rules, type Run, withNewFencingToken } from './run.js';

/** A call of a long tool that ends sooner than this keeps the conversation in order. */
const PATIENCE_MS = 3000;

/** Lets a queued run begin, once those before it in its conversation have finished. */
export const begin = (run: Run): Run =>
  run.status === 'queued' ? withNewFencingToken({ ...run, status: 'running' }) : run;

/**
 * For a conversation's first unfinished run, when others wait behind it. A message declines what the run asks only if
 * it was sent after the question, since its sender could not have seen it before.
 */
export function makeWay(run: Run, rules: Rules, lastSentAtMs = rules.nowMs): Run {
  if (isFinished(run)) return run;
  if (rules.nowMs >= stepsAsideAt(run)) return { ...run, aside: true };
  const followed = begin(run.followed ? run : { ...run, followed: true });
  const wasSeen = callsAskingUser(run).every(({ approval }) => approval!.askedAtMs <= lastSentAtMs);
  if (!wasSeen) return followed;
  const left = moveOn(followed, rules);
  // An approver may take hours, so the conversation goes on meanwhile.
  return left.status === 'awaiting_approval' ? { ...left, aside: true } : left;
}

/** From when the run lets later ones pass, in epoch milliseconds: once it has been waiting for long calls alone. */
export function stepsAsideAt(run: Run): number {
  const out = callsWithJobs(run);
  const isLong = out.length > 0 && out.every(({ state, tool }) => state === 'running' && tool!.long);
  return isLong ? out[0]!.sentAtMs! + PATIENCE_MS : Infinity;
}
