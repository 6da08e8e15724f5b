import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { answer, sendJson } from './answer.js';
import { historyFault } from './history-fault.js';
import { type ChatRequest, type Responder, type Script, type Step, textOf, turnAt } from './script.js';

interface Registered {
  match: string;
  respond: Responder;
  requests: ChatRequest[];
  released: Promise<void>;
  release(): void;
}

const atOrLast = <T>(list: T[], index: number) => list[Math.min(index, list.length - 1)]!;

function play({ steps, withoutTools }: Script): Responder {
  const timesAsked = new Map<unknown, number>();
  return ({ request, round }): Step => {
    const attempts = atOrLast((!request.tools?.length && withoutTools) || steps, round);
    if (!Array.isArray(attempts)) return attempts;
    const attempt = timesAsked.get(attempts) ?? 0;
    timesAsked.set(attempts, attempt + 1);
    return atOrLast(attempts, attempt);
  };
}

/**
 * A chat-completions server that says what it is told to. Besides `POST /v1/chat/completions` it serves
 * `POST /scripts`, `GET /scripts/{id}/requests` and `POST /scripts/{id}/release`.
 */
export class ModelServer {
  /** Answers the requests that no script matches. */
  fallback?: Responder;
  /** Why each refused request was refused. */
  readonly refusals: string[] = [];
  private readonly scripts: Registered[] = [];
  private readonly server = createServer((request, response) => {
    this.route(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 500, { error: { message: `The script failed: ${error.stack}` } });
    });
  });

  /** Gives the port. */
  async listen(port = 0, host = '127.0.0.1'): Promise<number> {
    // Longer than any client keeps a connection, so that none is closed just as it is used again.
    this.server.keepAliveTimeout = 120_000;
    await once(this.server.listen(port, host), 'listening');
    return (this.server.address() as AddressInfo).port;
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  /** Gives the script's id. */
  register(match: string, respond: Responder): number {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    return this.scripts.push({ match, respond, requests: [], released, release }) - 1;
  }

  private async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url}`;
    if (route === 'POST /v1/chat/completions') return this.complete((await json(request)) as ChatRequest, response);
    if (route === 'GET /health') return sendJson(response, 200, {});
    if (route === 'POST /scripts') {
      const script = (await json(request)) as Script;
      return sendJson(response, 201, { id: this.register(script.match, play(script)) });
    }
    const [, id, action] = /^\w+ \/scripts\/(\d+)\/(requests|release)$/.exec(route) ?? [];
    const script = this.scripts[Number(id)];
    if (!script) return sendJson(response, 404, { error: { message: `There is no ${route}.` } });
    if (action === 'release') script.release();
    sendJson(response, 200, script.requests);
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
