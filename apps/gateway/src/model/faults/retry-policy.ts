import { NOTES } from '../request/prompts.js';
import type { FailedAttempt } from '../requester.js';
import type { Mode } from '../types.js';
import type { Cause } from './failures.js';

const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 2000;
/** A person is waiting. A provider that asks for more than this gets no retry. */
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_HINT_CHARS = 300;

/** How often each mode tries. With 0, neither another try nor another mode can help. */
const TRIES: Record<Cause, number> = {
  auth: 0,
  region: 0,
  quota: 0,
  over_tier: 0,
  unknown_model: 0,
  context: 0,
  overdue: 0,
  only_thought: 0,
  no_tools: 1,
  wrong_url: 1,
  rejected: 1,
  silent: 2,
  unusable: 2,
  out_of_tokens: 2,
  interrupted: 2,
  bad_call: 3,
  rate_limit: 3,
  unavailable: 3,
  unreachable: 3,
};
const PASSES_WITH_TIME = new Set<Cause>(['rate_limit', 'unavailable', 'unreachable']);

export function causeOf(failed: FailedAttempt): Cause {
  if ('fault' in failed) return failed.fault;
  if (failed.flaw === 'interrupted' || failed.flaw === 'only_thought') return failed.flaw;
  return failed.cut ? 'out_of_tokens' : 'unusable';
}

export const triesFor = (failed: FailedAttempt): number => TRIES[causeOf(failed)];

export function isFinal(failed: FailedAttempt): boolean {
  return triesFor(failed) === 0 || ('error' in failed && (failed.error.retryAfterMs ?? 0) > MAX_RETRY_AFTER_MS);
}

/** `Retry-After` where it is given, else a doubling wait with jitter. */
export function waitMs(failed: FailedAttempt, earlierWaits: number): number {
  if (!('fault' in failed) || !PASSES_WITH_TIME.has(failed.fault)) return 0;
  const backoffMs = Math.min(MAX_WAIT_MS, FIRST_WAIT_MS * 2 ** earlierWaits) * (0.5 + Math.random() / 2);
  return Math.max(failed.error.retryAfterMs ?? 0, backoffMs * (failed.fault === 'rate_limit' ? 4 : 1));
}

/** What to tell the model of its mistake, if it was one. */
export function noteFor(failed: FailedAttempt, mode: Mode): string | undefined {
  if ('fault' in failed) {
    const hint = failed.error.summary.slice(0, MAX_HINT_CHARS);
    return failed.fault === 'bad_call' ? `${NOTES.unreadableCall} The error was: ${hint}` : undefined;
  }
  if (failed.flaw === 'interrupted') return undefined;
  if (failed.flaw === 'empty') return NOTES.empty;
  if (failed.flaw === 'too_many_calls') return NOTES.tooManyCalls;
  return mode === 'native' ? NOTES.unreadableCall : NOTES.unreadablePlan;
}
