import { callsOf, isFinished, isSettled, type Run, type RunCall } from './run.js';

/** Nobody is there when captured text raises a question, so it waits until they next look. */
export const CAPTURED_APPROVAL_MS = 7 * 86_400_000;

export const CAPTURE_STATUSES = ['added', 'waiting', 'not_added', 'received'] as const;

export type CaptureStatus = (typeof CAPTURE_STATUSES)[number];

const hasSucceeded = ({ result }: RunCall): boolean => result?.success === true;

/** A `conflict` before the last call is no loss: what that call was to add, for the ones after it, was there already. */
const failuresIn = (calls: RunCall[]): RunCall[] =>
  calls.filter((call) => !hasSucceeded(call) && (call.result?.code !== 'conflict' || call === calls.at(-1)));

/** Its last round did not all go through, or it had none. What the user declined needs no second look. */
function fellShort({ rounds }: Run): boolean {
  const last = rounds.at(-1)?.calls;
  return !last || failuresIn(last).some(({ result }) => result?.code !== 'declined');
}

/** Captured text that would be lost with nobody told, if it were not listed. */
export const isUnhandled = (run: Run): boolean =>
  Boolean(run.addOnly) && isFinished(run) && !run.dismissed && run.status !== 'cancelled' && fellShort(run);

/**
 * All that the sender learns. Rounds after the first result are left out, since the model has then read stored data, and
 * could be told to signal it by what it does next.
 */
export function captureStatusOf(run: Run): CaptureStatus {
  if (!isSettled(run)) return 'received';
  const told = run.rounds.find(({ calls }) => calls.some(hasSucceeded))?.calls ?? callsOf(run);
  if (told.some(({ state }) => state === 'asking')) return 'waiting';
  return told.length > 0 && failuresIn(told).length === 0 ? 'added' : 'not_added';
}
