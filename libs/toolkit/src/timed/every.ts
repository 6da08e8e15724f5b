import type { ClientSession } from 'mongoose';
import { StartupError } from '#platform';
import { declare } from '../declare/decorators.js';
import { MAX_TIMER_MS } from '../declare/tool.js';

const MAX_TAKEN_AT_ONCE = 32;

/** What an `@Every` method is told. */
export interface Tick {
  now: Date;
  /** Aborted when the executor begins to stop. */
  signal: AbortSignal;
  /** Runs `work` in a MongoDB transaction, which injected models join by themselves. It may run `work` again. */
  transaction<T>(work: (session: ClientSession) => Promise<T>): Promise<T>;
}

export interface TimedWork {
  name: string;
  pauseMs: number;
  run(tick: Tick): Promise<unknown>;
}

/**
 * Has `(tick: Tick) => Promise<void>`, a method of a provider or of a `@Tools()` class, called again `ms` after each
 * time that it ends. Every executor calls it, so it must be safe to run in several processes at once.
 */
export function Every(ms: number): MethodDecorator {
  if (!(ms >= 1 && ms <= MAX_TIMER_MS)) throw new StartupError(`@Every takes 1 to ${MAX_TIMER_MS} ms.`);
  return declare({ role: 'every', name: '', pauseMs: ms });
}

/** Collects work that is due, up to the limit for one tick. */
export async function takeSome<T>(takeOne: () => Promise<T | null>): Promise<T[]> {
  const taken: T[] = [];
  while (taken.length < MAX_TAKEN_AT_ONCE) {
    const next = await takeOne();
    if (!next) break;
    taken.push(next);
  }
  return taken;
}
