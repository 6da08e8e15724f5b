import { createParser } from 'eventsource-parser';
import OpenAI, { APIError, type ClientOptions } from 'openai';
import { isRecord } from '#contracts';
import { errorInBody, RequestError, responseError } from '../faults/request-error.js';
import { parseJson } from '../reading/json.js';
import type { ModelSettings } from '../types.js';
import type { Assembler } from './chat.js';
import type { RequestBody } from './request-body.js';

/** A stream spends some 300 bytes on a token, so this is room for 100,000 of them. */
const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;
/** About 100,000 tokens. The answer must fit in its run's MongoDB document. */
const MAX_ANSWER_CHARACTERS = 500_000;
const UNFIT_FOR_A_HEADER = /[^ -~]/;

/** The `openai` package keeps only a body's `error` field, and not every provider has one. */
class WholeErrorClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, { error: body ?? text }, text, headers);
  }
}

/** Sends one request, once. */
export class Provider {
  private readonly client: OpenAI;

  constructor(
    private readonly settings: ModelSettings,
    fetch: ClientOptions['fetch'],
  ) {
    this.client = new WholeErrorClient({
      // Providers' guides often give the whole address.
      baseURL: settings.baseUrl?.replace(/\/(?:chat\/completions|responses)\/?$/, '') || null,
      // The package insists on a key, though local servers need none.
      apiKey: settings.apiKey || 'none',
      defaultHeaders: settings.apiKey ? undefined : { authorization: null },
      maxRetries: 0,
      timeout: Math.ceil(settings.timeoutMs),
      // The package's log would hold users' messages.
      logLevel: 'off',
      fetch,
    });
  }

  /** Feeds the answer to `assembler`. Rejects with a `RequestError`, or with the signal's reason. */
  async send(request: RequestBody, assembler: Assembler, signal: AbortSignal, deadline: number): Promise<void> {
    signal.throwIfAborted();
    if (UNFIT_FOR_A_HEADER.test(this.settings.apiKey ?? ''))
      throw new RequestError('refused', { text: 'invalid API key' });
    const controller = new AbortController();
    const stop = (): void => controller.abort();
    signal.addEventListener('abort', stop);
    let late: RequestError | undefined;
    const stopAfter = (ms: number, kind: 'silent' | 'overdue'): NodeJS.Timeout =>
      setTimeout(() => ((late = new RequestError(kind)), stop()), ms);
    const overall = stopAfter(deadline - Date.now(), 'overdue');
    // An answer that is not streamed is silent until it is whole.
    let idle: NodeJS.Timeout | undefined;
    const heard = (): void => {
      if (request.stream) idle = idle?.refresh() ?? stopAfter(this.settings.idleTimeoutMs, 'silent');
    };
    if (!this.settings.readsSlowly) heard();
    try {
      const response = await this.post(request, controller.signal);
      const type = response.headers.get('content-type') ?? '';
      const streamed = request.stream ? !/\/json|html/.test(type) : type.includes('event-stream');
      await (streamed ? readStream : readWhole)(decode(response, heard), assembler);
      if (JSON.stringify(assembler.completion).length > MAX_ANSWER_CHARACTERS) throw new RequestError('oversized');
    } catch (error) {
      signal.throwIfAborted();
      throw late ?? asRequestError(error);
    } finally {
      clearTimeout(overall);
      clearTimeout(idle);
      signal.removeEventListener('abort', stop);
    }
  }

  private post(body: RequestBody, signal: AbortSignal): Promise<Response> {
    const { responses, chat } = this.client;
    if ('input' in body) return responses.create(body, { signal }).asResponse();
    return chat.completions.create(body as OpenAI.ChatCompletionCreateParams, { signal }).asResponse();
  }
}

async function* decode(response: Response, heard: () => void): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    heard();
    size += bytes.length;
    if (size > MAX_RESPONSE_BYTES) throw new RequestError('oversized');
    yield decoder.decode(bytes, { stream: true });
  }
}

async function readStream(texts: AsyncIterable<string>, assembler: Assembler): Promise<void> {
  const parser = createParser({
    onEvent({ event, data }) {
      if (data.trim() === '[DONE]' || data.trim() === '' || event === 'ping') return;
      const chunk = parseJson(data);
      if (event === 'error') throw responseError(200, chunk ?? data);
      // An unreadable chunk fails the request, since skipping it could drop a digit from an argument.
      if (!isRecord(chunk)) throw new RequestError('unfinished');
      assembler.add(chunk);
      const error = errorInBody(chunk);
      if (error) throw error;
    },
  });
  for await (const text of texts) parser.feed(text);
  parser.feed('\n\n');
  if (!assembler.completion.finishReason) throw new RequestError('unfinished');
}

async function readWhole(texts: AsyncIterable<string>, assembler: Assembler): Promise<void> {
  let text = '';
  for await (const piece of texts) text += piece;
  const body = parseJson(text);
  if (body === undefined) throw new RequestError(text.trimStart().startsWith('<') ? 'foreign' : 'unfinished');
  if (!isRecord(body) || !Array.isArray(body.choices ?? body.output)) throw responseError(200, body);
  assembler.add(body);
  const error = errorInBody(body);
  if (error) throw error;
}

function asRequestError(error: unknown): RequestError {
  if (error instanceof RequestError) return error;
  if (error instanceof APIError && error.status) {
    const isRedirect = error.status < 400;
    return isRedirect ? new RequestError('foreign') : responseError(error.status, error.error, error.headers);
  }
  let cause = error;
  while (isRecord(cause) && cause.cause) cause = cause.cause;
  return new RequestError('unreachable', { summary: isRecord(cause) ? String(cause.code ?? cause.message) : '' });
}
