import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';

/** No timeouts here, because `Provider` applies its own. */
const NO_DEADLINES = { headersTimeout: 0, bodyTimeout: 0 };
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

const PRIVATE = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+)+$|\.(?:internal|local|lan)$|^[^.:]+$/;

/** Whether a provider is on this machine or its private network. */
export function isNearby(baseUrl: string | undefined): boolean {
  const host = URL.parse(baseUrl ?? '')?.hostname ?? '';
  return LOOPBACK.test(host) || PRIVATE.test(host);
}

const direct = new Agent(NO_DEADLINES);
let proxied: Dispatcher | undefined;

/** A model on this machine is never reached through a proxy, whatever `NO_PROXY` leaves out. */
function dispatcherFor(url: URL): Dispatcher {
  if (LOOPBACK.test(url.hostname)) return direct;
  // Made on first use, so that a malformed variable fails only a request that needs it. Proxies tunnel only to HTTPS.
  return (proxied ??= new EnvHttpProxyAgent({ ...NO_DEADLINES, proxyTunnel: false }));
}

/** `fetch`, through the environment's proxy. It follows no redirect, so users' messages go only to the set address. */
export const providerFetch = ((address: string, init: RequestInit) => {
  const url = new URL(address);
  // With these values of `redirect` and `window`, `fetch` keeps no second copy of the request.
  return fetch(url, { ...init, redirect: 'error', window: null, dispatcher: dispatcherFor(url) });
}) as typeof globalThis.fetch;
