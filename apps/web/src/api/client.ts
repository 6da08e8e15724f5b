import createClient from 'openapi-fetch';
import { apiKey, ownKey, wasRevoked } from '../session/key';
import type { paths } from './schema';

/** The gateway answers within 25 s, so a longer silence is a dead connection. */
const ANSWER_WITHIN_MS = 40_000;

interface ProblemFields {
  code?: string;
  detail?: string;
  message?: string;
  [field: string]: unknown;
}

/** A problem from the gateway, a tool's refusal, or, with status 0, no answer at all. */
export class ApiError extends Error {
  readonly code: string;

  constructor(
    readonly status: number,
    readonly fields: ProblemFields,
  ) {
    super(fields.detail ?? fields.message);
    this.code = fields.code ?? 'unreachable';
  }

  /** The same request may well work in a moment. */
  get isPassing(): boolean {
    return this.code === 'unreachable' || this.status === 503;
  }
}

export const isPassing = (error: unknown): boolean => error instanceof ApiError && error.isPassing;

/** No answer came at all. That is a state to wait out, and no fault. */
export const isOffline = (error: unknown): boolean => error instanceof ApiError && error.code === 'unreachable';

/** The request may have had its effect, so only its own key can safely send it again. */
export const isInDoubt = (error: unknown): boolean =>
  error instanceof ApiError && (error.isPassing || error.status === 500 || error.code === 'outcome_unknown');

export const api = createClient<paths, 'application/json'>({
  baseUrl: new URL('.', location.href).href,
  // The browser's cache goes by address and not by key, and outlives a sign-out.
  cache: 'no-store',
});

api.use({
  onRequest({ request, schemaPath }) {
    if (!request.headers.has('authorization')) {
      if (!ownKey()) throw new Error('The user has signed out.');
      request.headers.set('authorization', `Bearer ${ownKey()}`);
    }
    // Files and streams take as long as they take.
    if (/\/files|\/events/.test(schemaPath)) return request;
    return new Request(request, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
  },
  onResponse({ request, response }) {
    if (response.status !== 401 || request.headers.get('authorization') !== `Bearer ${apiKey.get()}`) return;
    wasRevoked.set(true);
    apiKey.set(null);
  },
});

/** The body of a success. Anything else is thrown as an `ApiError`. */
export async function bodyOf<T>(request: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0, {});
  });
  if (response.ok) return data as T;
  // A proxy's own error page is text, and has no code.
  const fromProxy = response.status === 413 ? { code: 'too_large' } : {};
  throw new ApiError(response.status, error && typeof error === 'object' ? (error as ProblemFields) : fromProxy);
}

/** `crypto.randomUUID` is missing where the page is served over plain HTTP, as on a home network. */
export const newIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');
