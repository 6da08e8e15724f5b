import { type Caller, type IdempotencyKey, keySpaceOf } from '../logic/run.js';
import { idempotencyKeyOf } from './admission.js';

const RESEND_MS = 5 * 60_000;

interface Sending {
  text: string;
  sentAt?: string;
  /** Where it is sent to, such as another book. */
  clientContext: object;
}

/**
 * What a resend has in common with the first sending: the client's key, or else the text and when it was written. With
 * neither, the same text is a resend for five to ten minutes: it holds the keys of two periods, and so shares one with
 * any sending in a period next to its own.
 */
export function captureKeysOf(
  caller: Caller,
  { text, sentAt, clientContext }: Sending,
  clientKey: string | undefined,
  nowMs: number,
): IdempotencyKey[] {
  // Apart from the user's other keys, so that no other run can be found by one.
  const space = `capture ${keySpaceOf(caller)}`;
  if (clientKey !== undefined) return [idempotencyKeyOf(space, clientKey, text)!];
  const period = Math.floor(nowMs / RESEND_MS);
  const times = sentAt ? [Date.parse(sentAt)] : [period, period + 1];
  return times.map((time) =>
    idempotencyKeyOf(`${space} ${JSON.stringify([text, clientContext])}`, String(time), text)!,
  );
}
