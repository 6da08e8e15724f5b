import { setTimeout as sleep } from 'node:timers/promises';

export interface Repeating {
  /** Resolves once the pass that is under way has ended. */
  stop(): Promise<void>;
}

/** Runs `pass` again and again, `pauseMs` apart and never two at once. The first pass follows the first pause. */
export function repeat(pauseMs: number, pass: () => Promise<unknown>, onError: (error: unknown) => void): Repeating {
  const stopping = new AbortController();
  const loop = (async () => {
    while (await sleep(pauseMs, true, { signal: stopping.signal }).catch(() => false)) await pass().catch(onError);
  })();
  return {
    stop: () => {
      stopping.abort();
      return loop;
    },
  };
}

/** Whether `work` ended in time. It is not stopped if it did not. */
export async function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  // `setImmediate` lets replies that arrived while the event loop was blocked win the race.
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(() => setImmediate(resolve, false), ms)));
  return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}
