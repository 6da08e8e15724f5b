import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

/** Bounds an executor's memory. Further work waits its turn. */
const MOST_WORKERS = 2;
const WORKER_HEAP_MB = 1536;

let running = 0;
const waiting: (() => void)[] = [];

/** Runs a script in a thread of its own, and returns the one message that it posts. */
export async function runWorker<Output>(script: URL, workerData: unknown, signal: AbortSignal): Promise<Output> {
  if (running < MOST_WORKERS) running++;
  else await new Promise<void>((start) => waiting.push(start));
  let worker: Worker | undefined;
  try {
    signal.throwIfAborted();
    worker = new Worker(script, { workerData, resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB } });
    const [output] = await once(worker, 'message', { signal });
    return output as Output;
  } finally {
    void worker?.terminate();
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

export const ranOutOfMemory = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
