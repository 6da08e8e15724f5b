import { useQuery } from '@tanstack/react-query';
import { queryClient } from '../api/query-client';
import { apiKey, isLeaving, wasRevoked } from '../session/key';

/** Something that another app or site has handed to the page. Only the device has it, until the user sends it. */
export interface Share {
  id: string;
  text: string;
  file?: File;
}

/** The service worker fills it. */
const CACHE = `tallyline-shares ${new URL('.', location.href).href}`;
const queryKey = ['shares'];

async function readShares(): Promise<Share[]> {
  // Over plain HTTP a browser has no caches, and no page can be shared to.
  if (!('caches' in window) || !(await caches.has(CACHE))) return [];
  const cache = await caches.open(CACHE);
  const read = async ({ url }: Request): Promise<Share[]> => {
    const form = await (await cache.match(url))?.formData();
    return form ? [{ id: url, text: form.get('text') as string, file: (form.get('file') as File) ?? undefined }] : [];
  };
  return (await Promise.all((await cache.keys()).map(read))).flat();
}

/** Oldest first. */
export const useShares = (): Share[] | undefined => useQuery({ queryKey, queryFn: readShares }).data;

/** False where another tab has taken it first. */
export async function removeShare({ id }: Share): Promise<boolean> {
  const wasThere = await (await caches.open(CACHE)).delete(id);
  queryClient.setQueryData<Share[]>(queryKey, (all) => all?.filter((share) => share.id !== id));
  return wasThere;
}

// What one user has shared is not for the next. It waits through a refused key, as the outbox does.
apiKey.subscribe(() => {
  if (isLeaving() && !wasRevoked.get() && 'caches' in window) void caches.delete(CACHE);
});
