import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

/** A few milliseconds of work for most loops here. */
const ITEMS_PER_TURN = 2000;

export function partsOf<T>(all: readonly T[], size = ITEMS_PER_TURN): T[][] {
  return Array.from({ length: Math.ceil(all.length / size) }, (_, at) => all.slice(at * size, (at + 1) * size));
}

/** A loop that lets other calls, and the renewal of job locks, run between its parts. */
export async function inChunks<T>(all: readonly T[], each: (item: T) => unknown): Promise<void> {
  for (const part of partsOf(all)) {
    part.forEach(each);
    await yieldToEventLoop();
  }
}

/** A long list as parts of JSON. Threads copy these at once, while a list of objects would block the receiver. */
export async function packed(all: readonly unknown[]): Promise<string[]> {
  const parts: string[] = [];
  for (const part of partsOf(all)) {
    parts.push(JSON.stringify(part));
    await yieldToEventLoop();
  }
  return parts;
}

export async function unpacked<T>(parts: string[]): Promise<T[]> {
  const all: T[] = [];
  for (const part of parts) {
    all.push(...(JSON.parse(part) as T[]));
    await yieldToEventLoop();
  }
  return all;
}
