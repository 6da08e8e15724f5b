import { digest } from '#platform';
import { invalidRequest, Problem } from '../../http/problem.js';
import type { IdempotencyKey, Run } from '../logic/run.js';

const MAX_KEY_LENGTH = 255;

/** What ties a request with an `Idempotency-Key` to its run. */
export function idempotencyKeyOf(
  userId: string,
  clientKey: string | undefined,
  content: unknown,
): IdempotencyKey | null {
  if (clientKey === undefined) return null;
  if (!clientKey || clientKey.length > MAX_KEY_LENGTH)
    throw invalidRequest(`Idempotency-Key must have 1 to ${MAX_KEY_LENGTH} characters.`);
  return { key: digest([userId, clientKey]), fingerprint: digest(content) };
}

export function requireSameRequest(run: Run, idempotencyKey: IdempotencyKey): void {
  if (
    run.requests.some(
      ({ key, fingerprint }) => key === idempotencyKey.key && fingerprint === idempotencyKey.fingerprint,
    )
  )
    return;
  throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
}
