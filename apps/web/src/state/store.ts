import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and that components can follow. */
export interface Store<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function store<T>(initial: T): Store<T> {
  let value = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

type Area = 'localStorage' | 'sessionStorage';

const PREFIX = 'tallyline.';

/** A browser may refuse storage, or have none left. The page then goes on without. */
function withStorage<T>(area: Area, act: (storage: Storage) => T): T | undefined {
  try {
    return act(window[area]);
  } catch {
    return undefined;
  }
}

/** A store that survives a reload. */
export function keptStore<T>(area: Area, name: string, initial: T): Store<T> {
  const key = PREFIX + name;
  const read = (): T =>
    withStorage(area, (storage) => JSON.parse(storage.getItem(key) ?? 'null') as T | null) ?? initial;
  const memory = store(read());
  addEventListener('storage', (event) => event.key === key && memory.set(read()));
  return {
    ...memory,
    set(value) {
      withStorage(area, (storage) => storage.setItem(key, JSON.stringify(value)));
      memory.set(value);
    },
  };
}

export function forgetKept(area: Area): void {
  withStorage(area, (storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}

export const useStore = <T>({ subscribe, get }: Store<T>): T => useSyncExternalStore(subscribe, get);
