import { Agent, request } from 'undici';

// The provider module keeps the deadlines.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/**
 * As much of `fetch` as the openai package and `Provider` use. The body is a Node stream,
 * because making and reading web streams is most of what a standard `fetch` costs.
 */
export async function leanFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { statusCode, headers, body } = await request(url as string, {
    dispatcher,
    method: 'POST',
    headers: init.headers as Headers,
    body: init.body as string,
    signal: init.signal,
  });
  const response = {
    url,
    ok: statusCode >= 200 && statusCode < 300,
    status: statusCode,
    headers: new Map(Object.entries(headers).map(([name, value]) => [name, String(value)])),
    body,
    text: () => body.text(),
  };
  return response as unknown as Response;
}
