import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Api } from './api.js';

/** The official client, connected with the caller's key. `legacy` is the protocol that opens with a handshake. */
export async function connectMcp({ url, key }: Api, era: 'legacy' | 'modern', send = fetch): Promise<Client> {
  const mode = era === 'modern' ? 'auto' : 'legacy';
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit, fetch: send }));
  return client;
}
