import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit, { type Limit } from 'p-limit';

/** Bounds an executor's memory. Further work waits its turn. */
const MAX_LARGE_FILES = 2;
const WORKER_HEAP_MB = 1536;

const whenFree = pLimit(MAX_LARGE_FILES);

const usersTurns = new Map<string, Limit>();

/** Whom work on a file is for. Any `Call` is one. */
export interface Requester {
  userId: string;
  signal: AbortSignal;
}

/**
 * All work on a large file goes in here, from before its bytes or rows load until they are let go. A user's files go
 * one at a time, so that nobody holds every place.
 */
export function withRoom<T>({ userId, signal }: Requester, work: () => Promise<T>): Promise<T> {
  const oneAtATime = usersTurns.get(userId) ?? pLimit(1);
  usersTurns.set(userId, oneAtATime);
  return oneAtATime(async () => {
    try {
      return await whenFree(() => {
        signal.throwIfAborted();
        return work();
      });
    } finally {
      if (oneAtATime.pendingCount === 0) usersTurns.delete(userId);
    }
  });
}

/** Runs a script in a thread of its own, and returns the one message that it posts. Call it within `withRoom`. */
export async function runWorker<Output>(script: URL, workerData: unknown, signal: AbortSignal): Promise<Output> {
  const worker = new Worker(script, { workerData, resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB } });
  try {
    const [output] = await once(worker, 'message', { signal });
    return output as Output;
  } finally {
    void worker.terminate();
  }
}

export const ranOutOfMemory = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
