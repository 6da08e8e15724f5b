import { DefaultChatTransport } from 'ai';
import { request } from '../api';

/** Well within the 15 minutes that a token lasts. */
const RENEW_MS = 5 * 60_000;

let latest: { token: string; url: string; at: number } | undefined;

async function access(): Promise<{ url: string; headers: Record<string, string> }> {
  if (!latest || Date.now() - latest.at > RENEW_MS) {
    latest = { ...(await request<{ token: string; url: string }>('POST', '/api/assistant-token')), at: Date.now() };
  }
  return { url: latest.url, headers: { authorization: `Bearer ${latest.token}` } };
}

/** A request to Tallyline, as the account that is logged in. */
export async function gateway<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const { url, headers } = await access();
  return request(method, url + path, body, headers);
}

export const transport = new DefaultChatTransport({
  api: '/v1/ui/chat',
  async fetch(path, init) {
    const { url, headers } = await access();
    return fetch(url + path, { ...init, headers: { ...init?.headers, ...headers } });
  },
});
