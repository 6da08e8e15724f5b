import { ApiError, bodyOf } from '../api/client';
import type { Me } from '../api/types';
import { store } from '../state/store';
import { guestApi } from './codes';
import { apiKey } from './key';

export interface Replacement {
  newKey: string;
  from: Me;
  to: Me;
}

/** A link's key that waits for a yes, since the one that it would replace may be its user's only one. */
export const replacement = store<Replacement | null>(null);

/** Null where nothing would be lost: the browser has no other key that works, or only a token of the same user. */
export async function replacementBy(newKey: string, to: Me): Promise<Replacement | null> {
  const held = apiKey.get();
  const from = held && held !== newKey ? await holderOf(held) : null;
  return from && (from.keyId || from.id !== to.id) ? { newKey, from, to } : null;
}

/** Not through `api`, where a 401 would load the page again and so lose the link's key. */
async function holderOf(key: string): Promise<Me | null> {
  try {
    return await bodyOf(guestApi.GET('/v1/me', { headers: { authorization: `Bearer ${key}` }, cache: 'no-store' }));
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}
