type HeaderMap = Record<string, string>;

/** Above the 25 s for which the gateway itself waits before it answers. */
const REQUEST_TIMEOUT_MS = 60_000;

/** The gateway answered, with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** The public API, as one caller. */
export class GatewayClient {
  constructor(
    readonly url: string,
    private readonly token: string,
  ) {}

  as(token: string): GatewayClient {
    return new GatewayClient(this.url, token);
  }

  /** Sends `body` as JSON, unless it is a form. */
  async request<T>(method: string, path: string, body?: object, headers: HeaderMap = {}): Promise<T> {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await this.open(path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...headers },
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    if (response.status === 204) return undefined as T;
    return response.json().catch(() => {
      throw new Error(`${this.url} did not answer in JSON. Is it a Tallyline gateway?`);
    }) as Promise<T>;
  }

  /** A successful response, with its body still to be read. */
  async open(path: string, init: RequestInit & { headers: HeaderMap }): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}`, ...init.headers };
    const response = await fetch(this.url + path, { ...init, headers }).catch((error: Error) => {
      const reason = (error.cause as Error | undefined)?.message || error.message;
      throw new Error(`Cannot reach the gateway at ${this.url} (${reason}). Is it running?`, { cause: error });
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => ({}))) as { code?: string; detail?: string };
    const detail = problem.detail ?? `${this.url} answered "${response.statusText}".`;
    throw new Refusal(response.status, `${detail} (${problem.code ?? response.status})`, problem.code);
  }
}

/** A name or id as part of a path. A URL would resolve ".." away, and the request would act on the parent. */
export function pathSegment(name: string): string {
  if (/^\.*$/.test(name)) throw new Error(`"${name}" is not a name or an id.`);
  return encodeURIComponent(name);
}
