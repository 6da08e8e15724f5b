import { queryOptions } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import type { Key } from '../api/types';

export const keysQuery = queryOptions({
  queryKey: ['keys'],
  queryFn: async (): Promise<Key[]> => (await bodyOf(api.GET('/v1/me/keys'))).keys,
});

export async function revokeKey(keyId: string): Promise<void> {
  await bodyOf(api.DELETE('/v1/me/keys/{keyId}', { params: { path: { keyId } } }));
  await queryClient.invalidateQueries({ queryKey: keysQuery.queryKey });
}
