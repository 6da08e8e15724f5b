import { randomUUID } from 'node:crypto';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { waitFor } from '../../apps/cli/src/servers/wait.js';

type HeaderMap = Record<string, string>;

export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed where it is JSON, otherwise text. */
  body: any;
}

export interface RunEvent {
  id?: string;
  event?: string;
  data: any;
}

export interface Profile {
  name?: string;
  externalId?: string;
  tenant?: string;
  timeZone?: string;
  locale?: string;
  currency?: string;
  roles?: string[];
  toolsets?: string[];
}

const REQUEST_TIMEOUT_MS = 90_000;

/** A caller of the gateway, with a user's key, the admin token or neither. */
export class Api {
  constructor(
    readonly url: string,
    readonly key?: string,
  ) {}

  /** Sends `body` as JSON, unless it is a form. */
  fetch(method: string, path: string, body?: unknown, headers: HeaderMap = {}): Promise<Response> {
    const isJson = body !== undefined && !(body instanceof FormData);
    return fetch(this.url + path, {
      method,
      headers: {
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
  }

  async send(method: string, path: string, body?: unknown, headers?: HeaderMap): Promise<Answer> {
    const response = await this.fetch(method, path, body, headers);
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  get(path: string, headers?: HeaderMap): Promise<Answer> {
    return this.send('GET', path, undefined, headers);
  }

  post(path: string, body?: unknown, headers?: HeaderMap): Promise<Answer> {
    return this.send('POST', path, body, headers);
  }

  /** The body of an answer that must be a success. */
  async ok(method: string, path: string, body?: unknown, headers?: HeaderMap): Promise<any> {
    const answer = await this.send(method, path, body, headers);
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  /** With the admin token: a new user, in Shanghai unless the profile says otherwise. */
  async signUp(profile: Profile = {}): Promise<User> {
    const defaults = { name: `test-${randomUUID()}`, timeZone: 'Asia/Shanghai', locale: 'zh-CN', currency: 'CNY' };
    const { id, apiKey } = await this.ok('POST', '/v1/users', { ...defaults, ...profile });
    return new User(this.url, apiKey, id);
  }
}

export class User extends Api {
  constructor(
    url: string,
    override readonly key: string,
    readonly id: string,
  ) {
    super(url, key);
  }

  /** The same user at another gateway. */
  at(url: string): User {
    return new User(url, this.key, this.id);
  }

  run(message: string, fields: object = {}, headers?: HeaderMap): Promise<any> {
    return this.ok('POST', '/v1/runs', { message, ...fields }, headers);
  }

  /** Sends a message without waiting for its answer. */
  begin(message: string, fields: object = {}, headers?: HeaderMap): Promise<any> {
    return this.run(message, fields, { prefer: 'respond-async', ...headers });
  }

  /** The run, once it has ended or awaits approval. */
  settled(runId: string, timeoutMs = 60_000): Promise<any> {
    const probe = async () => {
      const run = await this.ok('GET', `/v1/runs/${runId}`);
      return run.status !== 'queued' && run.status !== 'running' && run;
    };
    return waitFor(`run ${runId} to settle`, probe, timeoutMs);
  }

  tool(name: string, args: object = {}, headers?: HeaderMap): Promise<any> {
    return this.ok('POST', `/v1/tools/${name}`, args, headers);
  }

  /** All of the ledger's entries that match, newest first. */
  async items(filter: object = {}): Promise<any[]> {
    const items = [];
    for (let pageNum = 1; ; pageNum++) {
      const page = await this.tool('list_items', { ...filter, pageNum, pageSize: 200 });
      items.push(...page.items);
      if (!page.items.length || items.length >= page.total) return items;
    }
  }

  /** Gives the file's id. */
  async upload(name: string, content: string | Uint8Array, type?: string): Promise<string> {
    const form = new FormData();
    form.set('file', new Blob([content as string], { type }), name);
    return (await this.ok('POST', '/v1/files', form)).id;
  }

  /** Server-sent events as they come. Leaving the loop drops the connection. */
  async *stream(method: string, path: string, body?: unknown, headers?: HeaderMap): AsyncGenerator<RunEvent> {
    const response = await this.fetch(method, path, body, { accept: 'text/event-stream', ...headers });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    const events = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { id, event, data } of events) yield { id, event, data: JSON.parse(data) };
  }

  /** Every event, up to the end of the stream. */
  async events(method: string, path: string, body?: unknown, headers?: HeaderMap): Promise<RunEvent[]> {
    const all = [];
    for await (const event of this.stream(method, path, body, headers)) all.push(event);
    return all;
  }
}
