import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 50;

/** Polls until `probe` gives a truthy value. A probe that throws counts as "not yet". */
export async function waitFor<T>(
  what: string,
  probe: () => T | Promise<T>,
  timeoutMs = 30_000,
  signal?: AbortSignal,
): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + timeoutMs;
  let lastError = '';
  do {
    signal?.throwIfAborted();
    try {
      const value = await probe();
      if (value) return value as NonNullable<Exclude<T, false>>;
    } catch (error) {
      lastError = ` Last error: ${(error as Error).message}`;
    }
    await sleep(POLL_MS);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting for ${what} after ${timeoutMs / 1000} s.${lastError}`);
}
