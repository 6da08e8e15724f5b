import { digest, type Environment, type Logger, repeat, type Repeating, type Running } from '#platform';
import { startExecutor } from '#toolkit/hosting';
import type { ServerConfig } from './config.js';
import { type Listing, ServerLink } from './server-link.js';
import { toolsetOf } from './toolset-of.js';
import { bridgedTools } from './translate.js';

/** How often the server is polled, to notice changed tools or a hang. */
const LOOK_MS = 5000;

/** Keeps an executor running whose tools are those that one MCP server offers now. */
export class BridgedServer {
  private readonly link: ServerLink;
  /** The last is the current one. Earlier ones stay until their calls have ended. */
  private executors: Running[] = [];
  private served = '';
  private lastFault = '';
  private updating = Promise.resolve();
  private looking?: Repeating;

  constructor(
    private readonly server: ServerConfig,
    private readonly env: Environment,
    private readonly log: Logger,
  ) {
    this.link = new ServerLink(server, () => void this.list().catch(() => undefined));
  }

  /** A server that is down is waited for. Rejects where the executor cannot start, as when a tool's name is taken. */
  async start(): Promise<void> {
    const { ignored } = this.server;
    if (ignored.length > 0) this.log.warn({ keys: ignored }, 'these keys of the file are ignored');
    const listing = await this.link.list().catch((error: unknown) => this.report(error));
    if (listing) await this.serve(listing);
    this.looking = repeat(
      LOOK_MS,
      () => this.list(),
      () => undefined,
    );
  }

  async close(): Promise<void> {
    void this.looking?.stop();
    this.looking = undefined;
    await Promise.all(this.executors.splice(0).map((executor) => executor.close()));
    await this.link.close();
  }

  /** Lists the server's tools, and replaces the executor if they have changed. */
  private async list(): Promise<Listing> {
    try {
      const listing = await this.link.list();
      if (this.looking)
        this.updating = this.updating.then(() => this.serve(listing)).catch((error: unknown) => this.report(error));
      return listing;
    } catch (error) {
      this.report(error);
      throw error;
    }
  }

  private async serve(listing: Listing): Promise<void> {
    const offered = digest(listing);
    if (offered !== this.served) await this.replaceExecutor(listing);
    this.served = offered;
    if (this.lastFault) this.log.info('the server is served again');
    this.lastFault = '';
  }

  private async replaceExecutor({ tools: offered, instructions }: Listing): Promise<void> {
    const { tools, warnings } = bridgedTools(this.server, offered);
    for (const warning of warnings) this.log.warn(warning);
    if (tools.length === 0) return this.log.warn('the server has no tools to serve');
    const link = { list: () => this.list(), call: this.link.call.bind(this.link) };
    const former = this.executors.at(-1);
    this.executors.push(await startExecutor(toolsetOf(this.server, link, tools, instructions), this.env));
    if (former) void this.retire(former).catch((error: unknown) => this.report(error));
  }

  private async retire(former: Running): Promise<void> {
    await this.link.callsEnded();
    await former.close();
    this.executors = this.executors.filter((executor) => executor !== former);
  }

  /** Logs a fault only when it differs from the last one. */
  private report(error: unknown): undefined {
    const { message, cause } = error as Error;
    const fault = cause instanceof Error ? `${message} (${cause.message})` : message;
    if (fault !== this.lastFault) this.log.warn({ fault }, 'the server cannot be served, and will be tried again');
    this.lastFault = fault;
  }
}
