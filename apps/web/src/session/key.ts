import { forgetKept, keptStore, type Store, store } from '../state/store';

export const apiKey = keptStore<string | null>('localStorage', 'key', null);

/** The gateway stopped accepting the key, as opposed to the user signing out. */
export const wasRevoked = store(false);

// Also the work of a view whose code has not been loaded since the last reload.
apiKey.subscribe(() => forgetKept('sessionStorage'));

/** Unfinished work of this tab. It survives a reload, and never passes to the next user. */
export function workStore<T>(name: string, initial: T): Store<T> {
  const work = keptStore('sessionStorage', name, initial);
  apiKey.subscribe(() => work.set(initial));
  return work;
}
