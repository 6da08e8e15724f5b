import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { answer, sendJson } from './answer.js';
import { historyFault } from './history-fault.js';
import { type ChatRequest, play, type Responder, type Steps, textOf, turnAt } from './script.js';

export interface RunningScript {
  /** The requests that it has answered, oldest first. */
  requests: ChatRequest[];
  /** Ends every `hold` of the script, now and later. */
  release(): void;
}

interface Registered extends RunningScript {
  match: string;
  respond: Responder;
  released: Promise<void>;
}

/** A chat-completions server that says what it is told to. Like a strict provider, it refuses a malformed history. */
export class ScriptedModel {
  /** Why each refused request was refused. */
  readonly refusals: string[] = [];
  private readonly scripts: Registered[] = [];
  private fallback?: Responder;
  private readonly server = createServer((request, response) => {
    this.route(request, response).catch((error: Error) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 500, { error: { message: `The script failed: ${error.stack}` } });
    });
  });

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await model.listen();
    return model;
  }

  /** The value for OPENAI_BASE_URL. */
  get baseUrl(): string {
    return `http://127.0.0.1:${this.port}/v1`;
  }

  /** Answers the requests whose latest scripted user message holds `match`. Of several such scripts, the newest does. */
  script(match: string, steps: Steps | Responder): RunningScript {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    const respond = typeof steps === 'function' ? steps : play(steps);
    const script = { match, respond, requests: [], released, release };
    this.scripts.push(script);
    return script;
  }

  /** Answers every request that no script matches. These are not recorded. */
  otherwise(respond: Responder): void {
    this.fallback = respond;
  }

  /** Gives the port. */
  async listen(port = 0, host = '127.0.0.1'): Promise<number> {
    // Longer than any client keeps a connection, so that none is closed just as it is used again.
    this.server.keepAliveTimeout = 120_000;
    await once(this.server.listen(port, host), 'listening');
    return this.port;
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  protected async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url}`;
    if (route === 'POST /v1/chat/completions') return this.complete((await json(request)) as ChatRequest, response);
    sendJson(response, 404, { error: { message: `There is no ${route}.` } });
  }

  private get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  private async complete(request: ChatRequest, response: ServerResponse): Promise<void> {
    const fault = historyFault(request.messages);
    if (fault) return this.refuse(response, `Malformed history: ${fault}.`);

    const fromUser = [...request.messages.entries()].filter(([, { role }]) => role === 'user').reverse();
    for (const [index, message] of fromUser) {
      const text = textOf(message);
      const script = this.scripts.findLast(({ match }) => text.includes(match));
      if (!script) continue;
      script.requests.push(request);
      return answer(response, request, await script.respond(turnAt(request, index)), script.released);
    }
    if (!this.fallback) return this.refuse(response, 'No script matches this request.');
    return answer(response, request, await this.fallback(turnAt(request, fromUser[0]![0])));
  }

  private refuse(response: ServerResponse, message: string): void {
    this.refusals.push(message);
    sendJson(response, 400, { error: { message, type: 'invalid_request_error' } });
  }
}
