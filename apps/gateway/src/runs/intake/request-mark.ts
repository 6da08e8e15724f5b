import { digest } from '#platform';
import { invalidRequest, Problem } from '../../http/problem.js';
import type { RequestMark, Run } from '../logic/run.js';

const LONGEST_KEY = 255;

/** What ties a request with an `Idempotency-Key` to its run. */
export function markOf(userId: string, idempotencyKey: string | undefined, content: unknown): RequestMark | null {
  if (idempotencyKey === undefined) return null;
  if (!idempotencyKey || idempotencyKey.length > LONGEST_KEY)
    throw invalidRequest(`Idempotency-Key must have 1 to ${LONGEST_KEY} characters.`);
  return { key: digest([userId, idempotencyKey]), fingerprint: digest(content) };
}

export function requireSameRequest(run: Run, mark: RequestMark): void {
  if (run.requests.some(({ key, fingerprint }) => key === mark.key && fingerprint === mark.fingerprint)) return;
  throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
}
