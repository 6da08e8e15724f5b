import { store } from '../state/store';

/** A key from a `#key=` link, or a code from a `#pair=` link, until it has been tried. */
export const linkKey = store<string | null>(null);

/** A fragment is never sent to a server. This also takes it out of the address bar and the tab's history. */
export function takeKeysFromLinks(): void {
  const take = (): void => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const key = fields.get('key') ?? fields.get('pair');
    if (key === null) return;
    history.replaceState(null, '', location.pathname);
    linkKey.set(key);
  };
  take();
  addEventListener('hashchange', take);
}
