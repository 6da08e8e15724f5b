import { useMemo, useSyncExternalStore } from 'react';

const VIEWS = [
  'chat',
  'ledger',
  'add',
  'attention',
  'accounts',
  'schedules',
  'reviews',
  'bills',
  'rules',
  'review',
  'books',
  'settings',
  'more',
] as const;
export type View = (typeof VIEWS)[number];

export type Params = Record<string, string | undefined>;

export interface Route {
  view: View;
  params: Params;
}

/** Routes live in the fragment, so that a search for a merchant reaches no server's log. */
export function hrefTo(view: View, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `#/${view}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

function routeOf(hash: string): Route {
  const [, name, query] = /^#\/(\w+)\??(.*)/.exec(hash) ?? [];
  return {
    view: VIEWS.find((view) => view === name) ?? 'chat',
    params: Object.fromEntries(new URLSearchParams(query)),
  };
}

export const currentRoute = (): Route => routeOf(location.hash);

export function goTo(view: View, params?: Params, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', hrefTo(view, params));
  // Told at once, unlike a change of `location.hash`, so that a field bound to the route keeps its caret.
  dispatchEvent(new Event('hashchange'));
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => routeOf(hash), [hash]);
}
