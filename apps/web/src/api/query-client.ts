import { QueryClient } from '@tanstack/react-query';
import { isOffline } from './client';

const RECONNECT_MS = 4000;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The gateway is often on this machine, where it answers with no network. Requests do their own retrying.
    queries: {
      networkMode: 'always',
      refetchOnReconnect: true,
      retry: false,
      staleTime: 5000,
      // A gateway can come back while the device's network never changed.
      refetchInterval: ({ state }) => isOffline(state.error) && RECONNECT_MS,
    },
    mutations: { networkMode: 'always' },
  },
});
