import { type Args, isRecord } from '#contracts';
import { parseJson } from '../reading/json.js';

const MAX_TEXT_CHARS = 4000;
const MAX_DEPTH = 8;
/** Fields that quote the request or the model's output, and so are left out of the error's text. */
const ECHOES = new Set(['failed_generation', 'input']);

/** `refused`: the provider said why. `foreign`: what answered is no chat-completions server. */
type Kind = 'refused' | 'unreachable' | 'silent' | 'overdue' | 'unfinished' | 'oversized' | 'foreign';

/** Why one request gave no completion. */
export class RequestError extends Error {
  readonly status: number = 0;
  /** Every message, type and code in the error, whatever its envelope. */
  readonly text: string = '';
  /** The provider's own codes, apart from the numbers in its prose. */
  readonly codes: string[] = [];
  /** The error's human-readable message. */
  readonly summary: string = '';
  readonly retryAfterMs?: number;

  constructor(
    readonly kind: Kind,
    details: Partial<Pick<RequestError, 'status' | 'text' | 'codes' | 'summary' | 'retryAfterMs'>> = {},
  ) {
    super(kind);
    Object.assign(this, details);
  }
}

export function responseError(httpStatus: number, body: unknown, headers?: Headers): RequestError {
  const fields = leaves(body, '', 0);
  const codes = fields.filter(([name]) => name === 'code' || name === 'status').map(([, value]) => value);
  // An error inside a 200 carries its real status as a code.
  const inner = codes.find((code) => /^[45]\d\d$/.test(code));
  const messages = fields.filter(([name, value]) => /^(|message|msg|error|detail|raw)$/.test(name) && value[0] !== '<');
  return new RequestError('refused', {
    status: httpStatus === 200 && inner ? Number(inner) : httpStatus,
    codes,
    text: fields
      .map(([, value]) => value)
      .join(' ')
      .slice(0, MAX_TEXT_CHARS),
    summary: messages.at(-1)?.[1] ?? '',
    retryAfterMs: headers && retryAfterMs(headers),
  });
}

/** The error that a chunk or a body with status 200 holds, if any. */
export function errorInBody(body: Args): RequestError | null {
  const choice: unknown = Array.isArray(body.choices) ? body.choices[0] : undefined;
  if (body.error) return responseError(200, body.error);
  if (body.object === 'error') return responseError(200, body);
  if (isRecord(choice) && (choice.error || choice.finish_reason === 'error')) return responseError(200, choice.error);
  return null;
}

/** Each plain value with its field's name, looking into JSON that a proxy passed on as a string. */
function leaves(value: unknown, name: string, depth: number): [string, string][] {
  if (value == null || depth > MAX_DEPTH || ECHOES.has(name)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, name, depth + 1));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, item]) => leaves(item, key, depth + 1));
  const nested = typeof value === 'string' ? parseJson(value) : undefined;
  return typeof nested === 'object' ? leaves(nested, name, depth + 1) : [[name, String(value)]];
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get('retry-after') || 'none';
  const readings = [Number(headers.get('retry-after-ms') || NaN), Number(after) * 1000, Date.parse(after) - Date.now()];
  return readings.find(Number.isFinite);
}
