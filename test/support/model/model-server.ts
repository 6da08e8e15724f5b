import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { sendJson } from '../../../libs/toolkit/src/scripted-model/answer.js';
import { play } from '../../../libs/toolkit/src/scripted-model/script.js';
import { type RunningScript, ScriptedModel } from '../../../libs/toolkit/src/scripted-model/scripted-model.js';
import type { Responder, Script } from './script.js';

function responderOf({ steps, withoutTools }: Script): Responder {
  const usual = play(steps);
  const bare = withoutTools ? play(withoutTools) : usual;
  return (turn) => (turn.request.tools?.length ? usual : bare)(turn);
}

/**
 * The toolkit's scripted model, which other processes can script too: it also serves `POST /scripts`,
 * `GET /scripts/{id}/requests` and `POST /scripts/{id}/release`.
 */
export class ModelServer extends ScriptedModel {
  private readonly byId: RunningScript[] = [];

  /** Gives the script's id. */
  register(match: string, respond: Responder): number {
    return this.byId.push(this.script(match, respond)) - 1;
  }

  protected override async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url}`;
    if (route === 'GET /health') return sendJson(response, 200, {});
    if (route === 'POST /scripts') {
      const script = (await json(request)) as Script;
      return sendJson(response, 201, { id: this.register(script.match, responderOf(script)) });
    }
    const [, id, action] = /^\w+ \/scripts\/(\d+)\/(requests|release)$/.exec(route) ?? [];
    const script = this.byId[Number(id)];
    if (!script) return super.route(request, response);
    if (action === 'release') script.release();
    sendJson(response, 200, script.requests);
  }
}
