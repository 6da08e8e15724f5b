import { moveOn } from './approvals.js';
import {
  callsAskingUser,
  callsOf,
  callsWithJobs,
  changeCalls,
  isFinished,
  isWaiting,
  type Rules,
  type Run,
  type RunCall,
  withNewFencingToken,
} from './run.js';

/** How long later messages wait for a call of a long tool before they go ahead of it. */
const PATIENCE_MS = 3000;
/** A message whose `sentAt` is further back than this has waited somewhere, whatever its device's clock says. */
const MAX_CLOCK_ERROR_MS = 60_000;
/** How much the travel times of two messages from one device may differ. */
const JITTER_MS = 500;
/** Nobody reads a question and answers it sooner. */
const REACTION_MS = 1000;

/** What tells when a message was written. */
export type Timing = Pick<Run, 'sentAt' | 'createdAt' | 'seenApprovals'>;

/** Lets a queued run begin, once those before it in its conversation have finished. */
export const begin = (run: Run): Run =>
  run.status === 'queued' ? withNewFencingToken({ ...run, status: 'running' }) : run;

/**
 * For a conversation's first unfinished run, when others wait behind it. The last of them declines what the run asks,
 * unless it was written before the question. Then the question stays open, and the others go ahead.
 */
export function makeWay(run: Run, rules: Rules, lastWrittenAtMs = rules.nowMs): Run {
  if (isFinished(run)) return run;
  if (rules.nowMs >= stepsAsideAt(run)) return { ...run, aside: true };
  const followed = begin(run.followed ? run : { ...run, followed: true });
  if (!isWaiting(followed)) return followed;
  const left = wasAskedBy(run, lastWrittenAtMs) ? moveOn(followed, rules) : changeCalls(followed, markPassed);
  // The answer may take hours, so the conversation goes on meanwhile.
  return isWaiting(left) ? { ...left, aside: true } : left;
}

const markPassed = (call: RunCall): RunCall =>
  call.state === 'asking' ? { ...call, approval: { ...call.approval!, passed: true } } : call;

const wasAskedBy = (run: Run, atMs: number): boolean =>
  callsAskingUser(run).every(({ approval }) => approval!.askedAtMs <= atMs);

/**
 * Whether a plain yes or no answers the question that the run `asking` has open. `since` are the runs between. If any have
 * overtaken the question, it counts only if they asked nothing new and were all written before the question.
 */
export function answers(message: Timing, asking: Run, since: Run[]): boolean {
  const questions = callsAskingUser(asking);
  if (questions.length === 0 || !wasAskedBy(asking, writtenAt(message, asking))) return false;
  if (!asking.aside) return true;
  const asksNothing = (run: Run): boolean =>
    isFinished(run) && !/[?？]/.test(run.reply ?? '') && !callsOf(run).some(({ approval }) => approval);
  return (
    questions.every(({ approval }) => approval!.passed) &&
    since.every((run) => asksNothing(run) && !wasAskedBy(asking, writtenAt(run, asking)))
  );
}

/**
 * When a message was written, by the server's clock, as nearly as can be told. It is only compared with the time of the
 * question that `asking` asks. A client that says which questions it had shown needs no clock.
 */
export function writtenAt(message: Timing, asking: Run): number {
  const { seenApprovals } = message;
  if (seenApprovals) return callsAskingUser(asking).every(({ id }) => seenApprovals.includes(id)) ? Infinity : 0;
  const [sentMs, arrivedMs] = [Date.parse(message.sentAt), message.createdAt.getTime()];
  // Nobody writes two messages in one millisecond, so this client uses `sentAt` only to pin the day.
  if (message.sentAt === asking.sentAt) return arrivedMs;

  // A wrong clock makes both messages look equally late or early. Messages that waited in a queue differ.
  const lagMs = arrivedMs - sentMs;
  const askingLagMs = asking.createdAt.getTime() - Date.parse(asking.sentAt);
  const isClockError = Math.abs(lagMs - askingLagMs) < JITTER_MS && lagMs < MAX_CLOCK_ERROR_MS;
  if (isClockError) return sentMs + Math.min(lagMs, askingLagMs);
  // A fast clock hides how long a message was queued, so one that arrives just after the question counts as earlier.
  const isClockFast = lagMs < -JITTER_MS && askingLagMs !== 0;
  return isClockFast ? arrivedMs - REACTION_MS : Math.min(sentMs, arrivedMs);
}

/** When later runs may go ahead of one that waits only for long calls, in epoch milliseconds. */
export function stepsAsideAt(run: Run): number {
  const out = callsWithJobs(run);
  const isLong = out.length > 0 && out.every(({ state, tool }) => state === 'running' && tool!.long);
  return isLong ? out[0]!.sentAtMs! + PATIENCE_MS : Infinity;
}
