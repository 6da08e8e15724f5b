import { addAbortListener } from 'node:events';
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from 'undici';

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

/** undici's `request` heeds its signal only once it is connected, which a silent host or proxy can put off for long. */
function untilAborted<T>(pending: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason as Error));
    void pending.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/**
 * As much of `fetch` as the `openai` package uses, through the environment's proxy. It follows no redirect, so users'
 * messages go only to the set address. The body is a Node stream, since web streams double the cost of a request.
 */
export const providerFetch = (async (address: string, init: RequestInit) => {
  const url = new URL(address);
  const sent = request(url, {
    method: init.method,
    headers: Object.fromEntries(init.headers as Headers),
    body: init.body as string,
    signal: init.signal,
    dispatcher: dispatcherFor(url),
  });
  const { statusCode, headers, body } = await untilAborted(sent, init.signal!);
  return {
    ok: statusCode < 300,
    status: statusCode,
    headers: new Headers(headers as Record<string, string>),
    body,
    text: () => body.text(),
  };
}) as unknown as typeof globalThis.fetch;
