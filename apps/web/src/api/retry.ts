import { isPassing } from './client';

const TRIES = 4;
const FIRST_PAUSE_MS = 400;
const MAX_PAUSE_MS = 5000;

export const pauseAfter = (failures: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, Math.min(FIRST_PAUSE_MS * 2 ** failures, MAX_PAUSE_MS)));

/** Rides out a dropped connection. Only for a request that is harmless to repeat. */
export async function withRetries<T>(request: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (!isPassing(error) || failures + 1 === TRIES) throw error;
      await pauseAfter(failures);
    }
  }
}
