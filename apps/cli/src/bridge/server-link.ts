import { createRequire } from 'node:module';
import {
  type CallToolRequestOptions,
  type CallToolRequest,
  type CallToolResult,
  Client,
  SdkError,
  SdkErrorCode,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client';
import type { ServerConfig } from './config.js';
import { stdioTransport } from './stdio.js';

const { version } = createRequire(import.meta.url)('tallyline/package.json') as { version: string };

/** A command such as `npx` may first have to download its server. */
const CONNECT_MS = 120_000;
const LIST_MS = 10_000;

export interface Listing {
  tools: Tool[];
  instructions: string;
}

/** The connection to one MCP server. It is made anew after the server has exited, restarted or stopped answering. */
export class ServerLink {
  private client?: Client;
  private listing?: Promise<Listing>;
  private isClosed = false;
  /** Connections that have failed, but may still bring the answers to calls. */
  private readonly retired = new Set<Client>();
  private readonly calls = new Map<Promise<unknown>, Client>();

  constructor(
    private readonly server: ServerConfig,
    private readonly onToolsChanged: () => void,
  ) {}

  /** What the server offers now. Where it resolves, the connection was good a moment ago. */
  list(): Promise<Listing> {
    return (this.listing ??= this.listOrReconnect().finally(() => (this.listing = undefined)));
  }

  /** Sends the call once, and never again. Call `list` first. */
  async call(params: CallToolRequest['params'], options: CallToolRequestOptions): Promise<CallToolResult> {
    const { client } = this;
    if (!client) throw new Error(`The MCP server "${this.server.name}" is not connected.`);
    const call = client.callTool(params, options);
    this.calls.set(call, client);
    try {
      return await call;
    } finally {
      this.calls.delete(call);
      await this.closeRetired();
    }
  }

  /** Resolves once the calls that are out now have ended. */
  async callsEnded(): Promise<void> {
    await Promise.allSettled(this.calls.keys());
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([this.client, ...this.retired].map((client) => client?.close()));
  }

  private async listOrReconnect(): Promise<Listing> {
    const { client } = this;
    try {
      if (client) return await listOf(client);
    } catch (error) {
      // A server that does one thing at a time is silent while it works on a call.
      if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout && this.isInUse(client!)) throw error;
      this.retired.add(client!);
      this.client = undefined;
      await this.closeRetired();
    }
    return listOf(await this.connect());
  }

  private async connect(): Promise<Client> {
    if (this.isClosed) throw new Error('The bridge is stopping.');
    const client = new Client(
      { name: 'tallyline-bridge', version },
      {
        versionNegotiation: { mode: 'auto', probe: { timeoutMs: LIST_MS } },
        listChanged: { tools: { autoRefresh: false, onChanged: this.onToolsChanged } },
        logger: {},
      },
    );
    this.client = client;
    await client.connect(transportTo(this.server), { timeout: this.server.command ? CONNECT_MS : LIST_MS });
    return client;
  }

  private isInUse(client: Client): boolean {
    return [...this.calls.values()].includes(client);
  }

  private async closeRetired(): Promise<void> {
    const idle = [...this.retired].filter((client) => !this.isInUse(client));
    for (const client of idle) this.retired.delete(client);
    await Promise.allSettled(idle.map((client) => client.close()));
  }
}

async function listOf(client: Client): Promise<Listing> {
  if (!client.getServerCapabilities()) throw new Error('It is not connected.');
  const { tools } = await client.listTools(undefined, { timeout: LIST_MS, cacheMode: 'refresh' });
  return { tools, instructions: client.getInstructions() ?? '' };
}

/** A command gets its own `env` and the client's short list of harmless variables, such as PATH, and none of ours. */
function transportTo({ url, type, headers, command, args, env, cwd }: ServerConfig): Transport {
  if (command) return stdioTransport({ command, args, env, cwd });
  const Http = type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Http(new URL(url!), { requestInit: { headers } });
}
