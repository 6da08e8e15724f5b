import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** Writes one HTTP response. A script is a list of these, whose last one repeats. */
export type Responder = (response: ServerResponse, body: any) => unknown;

export const USAGE = { prompt_tokens: 10, completion_tokens: 5 };

export const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
export const delta = (fields: object) => event({ choices: [{ index: 0, delta: fields, finish_reason: null }] });
export const callDelta = (fields: object) => delta({ tool_calls: [fields] });
export const finish = (reason = 'stop', usage = USAGE) =>
  `${event({ choices: [{ index: 0, delta: {}, finish_reason: reason }], usage })}data: [DONE]\n\n`;

export const openStream = (response: ServerResponse) =>
  response.writeHead(200, { 'content-type': 'text/event-stream' });

export const stream =
  (...events: string[]): Responder =>
  (response) =>
    openStream(response).end(events.join(''));

export const http =
  (status: number, body: unknown, headers = {}): Responder =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

export const refuse = (status: number, message: string, more = {}, headers = {}) =>
  http(status, { error: { message, type: 'invalid_request_error', param: null, ...more } }, headers);

/** A message, sent whole or with its text a character at a time, as the request asks. */
export const message =
  ({ content = null, tool_calls: calls, ...rest }: any, reason = 'stop', usage = USAGE): Responder =>
  (response, body) => {
    const whole = { choices: [{ message: { content, tool_calls: calls, ...rest }, finish_reason: reason }], usage };
    if (!body.stream) return http(200, whole)(response, body);
    const texts = [...(content ?? '')].map((text) => delta({ content: text }));
    const callDeltas = (calls ?? []).map((call: object, index: number) => callDelta({ index, ...call }));
    return stream(
      delta({ role: 'assistant', ...rest }),
      ...texts,
      ...callDeltas,
      finish(reason, usage),
    )(response, body);
  };

export const say = (content: string) => message({ content });
export const toolCall = (name: string, args: unknown, id = 'call_1') => ({
  id,
  type: 'function',
  function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
});
export const call = (...calls: object[]) => message({ tool_calls: calls }, 'tool_calls');

/** Refuses every request for which `when` holds, and otherwise answers with `otherwise`. */
export const picky =
  (when: (body: any) => unknown, refusal: Responder, otherwise: Responder): Responder =>
  (response, body) =>
    (when(body) ? refusal : otherwise)(response, body);

export async function serve(script: Responder[]) {
  const requests: any[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const paths: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    headers.push(request.headers);
    paths.push(request.url!);
    await script[Math.min(requests.push(body), script.length) - 1]?.(response, body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, headers, paths, close };
}
