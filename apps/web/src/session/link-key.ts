import { store } from '../state/store';

/** A key from a `#key=` link, until it has been tried. */
export const linkKey = store<string | null>(null);

/** A fragment is never sent to a server. This also takes it out of the address bar and the tab's history. */
export function takeKeysFromLinks(): void {
  const take = (): void => {
    const key = new URLSearchParams(location.hash.slice(1)).get('key');
    if (key === null) return;
    history.replaceState(null, '', location.pathname);
    linkKey.set(key);
  };
  take();
  addEventListener('hashchange', take);
}
