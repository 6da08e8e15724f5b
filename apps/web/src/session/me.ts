import { queryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api, ApiError, bodyOf } from '../api/client';
import type { Me } from '../api/types';
import { discardAll } from '../outbox/outbox';
import { goTo } from '../shell/route';
import { invitationCodeIn, pair, pairingCodeIn } from './codes';
import { apiKey, wasRevoked } from './key';
import { recalled, remember } from './remembered';
import { replacement, replacementBy } from './replacement';

export const meQuery = queryOptions({
  queryKey: ['me'],
  queryFn: async (): Promise<Me> => remember('me', await bodyOf(api.GET('/v1/me'))),
  ...recalled<Me>('me'),
});

export const MeContext = createContext<Me | null>(null);

export const useMe = (): Me => use(MeContext)!;

/** False for a key that only reads. */
export const useKeyWrites = (): boolean => useMe().scopes?.includes('write') ?? true;

/** Whether it is a key that can make others, as opposed to a token or a narrower key. */
export function useHasFullKey(): boolean {
  const { keyId, agent } = useMe();
  return useKeyWrites() && Boolean(keyId) && !agent;
}

/** Keeps a key only once it has worked, so that a stale link cannot displace a good one. */
export async function signIn(pasted: string): Promise<void> {
  const [pairing, invitation] = [pairingCodeIn(pasted), invitationCodeIn(pasted)];
  // The key that it would replace may be its user's only one.
  if (pairing && apiKey.get()) throw new ApiError(409, { code: 'signed_in' });
  if (pairing) return keepKey(await pair(pairing));
  if (invitation) return goTo('books', { join: invitation }, { replace: true });
  const key = pasted.trim().replace(/^.*#key=|^Bearer\s+/i, '');
  if (!/^[\x21-\x7e]+$/.test(key)) throw new ApiError(401, { code: 'unauthorized' });
  const user = await bodyOf(api.GET('/v1/me', { headers: { authorization: `Bearer ${key}` } }));
  replacement.set(await replacementBy(key, user));
  if (!replacement.get()) keepKey(key);
}

export function keepKey(key: string): void {
  wasRevoked.set(false);
  if (key !== apiKey.get()) apiKey.set(key);
}

/** Leaves nothing of the user in this browser. */
export function signOut(): void {
  discardAll();
  wasRevoked.set(false);
  apiKey.set(null);
}
