import type { INestApplicationContext } from '@nestjs/common';
import { MetadataScanner, ModulesContainer } from '@nestjs/core';
import type { ClientSession } from 'mongoose';
import { StartupError } from '#platform';

const PAUSE_MS = 'tallyline:every';
/** Node's timers fire at once when they are set for longer. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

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
 * time that it ends. Every executor calls it, so it must be safe beside itself in another process.
 */
export function Every(ms: number): MethodDecorator {
  if (!(ms >= 1 && ms <= MAX_TIMER_MS)) throw new StartupError(`@Every takes 1 to ${MAX_TIMER_MS} ms.`);
  return (target, key) => Reflect.defineMetadata(PAUSE_MS, ms, target, key);
}

export function findTimedWork(app: INestApplicationContext): TimedWork[] {
  const modules = [...app.get(ModulesContainer).values()];
  const wrappers = modules.flatMap(({ providers, controllers }) => [...providers.values(), ...controllers.values()]);
  const scanner = new MetadataScanner();
  return [...new Set(wrappers.map(({ instance }) => instance))].flatMap((instance) => {
    if (typeof instance !== 'object' || instance === null) return [];
    const methods = instance as Record<string, TimedWork['run']>;
    return scanner.getAllMethodNames(Object.getPrototypeOf(instance) as object | null).flatMap((key) => {
      const pauseMs = Reflect.getMetadata(PAUSE_MS, instance, key) as number | undefined;
      const run = async (tick: Tick): Promise<unknown> => methods[key]!(tick);
      return pauseMs ? [{ name: `${instance.constructor.name}.${key}`, pauseMs, run }] : [];
    });
  });
}
