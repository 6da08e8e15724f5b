import { QueryClient } from '@tanstack/react-query';
import { apiKey } from '../session/key';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The gateway is often on this machine, where it answers with no network. Requests do their own retrying.
    queries: { networkMode: 'always', refetchOnReconnect: true, retry: false, staleTime: 5000 },
    mutations: { networkMode: 'always' },
  },
});

apiKey.subscribe(() => queryClient.removeQueries());
