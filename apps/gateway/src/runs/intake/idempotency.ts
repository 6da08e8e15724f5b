import { digest, isDuplicateKey } from '#platform';
import { invalidRequest, Problem } from '../../http/problem.js';
import { isStoreOutage } from '../../stores/connections.js';
import type { IdempotencyKey, Run } from '../logic/run.js';
import type { RunStore } from '../store/run-store.js';

const MAX_KEY_LENGTH = 255;
/** The run that holds a key may not be readable yet, or may just have been deleted, so the request is tried again. */
const MAX_TRIES = 10;

export interface Accepted {
  run: Run;
  /** False where the request was a repeat, or an answer to a run that was waiting for it. */
  isNew: boolean;
}

/** What ties a request with an `Idempotency-Key` to its run. */
export function idempotencyKeyOf(
  keySpace: string,
  clientKey: string | undefined,
  content: unknown,
): IdempotencyKey | null {
  if (clientKey === undefined) return null;
  if (!clientKey || clientKey.length > MAX_KEY_LENGTH)
    throw invalidRequest(`Idempotency-Key must have 1 to ${MAX_KEY_LENGTH} characters.`);
  return { key: digest([keySpace, clientKey]), fingerprint: digest(content) };
}

/** A repeated request is refused by the unique index on its key, or by a limit. Either way it is given its first run. */
export async function once(
  store: RunStore,
  idempotencyKey: IdempotencyKey | null,
  accept: () => Promise<Accepted>,
): Promise<Accepted> {
  for (let tries = 1; ; tries++) {
    try {
      return await accept();
    } catch (error) {
      const first = isStoreOutage(error) ? null : await firstRunOf(store, idempotencyKey);
      if (first) return { run: first, isNew: false };
      if (!isDuplicateKey(error) || tries === MAX_TRIES) throw error;
    }
  }
}

/** The run that already holds this key. It throws if the key came with a different request then. */
export async function firstRunOf(store: RunStore, given: IdempotencyKey | null): Promise<Run | null> {
  const first = given && (await store.findByRequest(given.key));
  if (!first || first.requests.some(({ key, fingerprint }) => key === given.key && fingerprint === given.fingerprint))
    return first;
  throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
}
