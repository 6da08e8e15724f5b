import type { RequestError } from './request-error.js';

export type Fault =
  | 'auth'
  | 'region'
  | 'quota'
  | 'over_tier'
  | 'unknown_model'
  | 'wrong_url'
  | 'context'
  | 'bad_call'
  | 'rate_limit'
  | 'unavailable'
  | 'unreachable'
  | 'silent'
  | 'overdue'
  | 'rejected';

/** Wording comes before status, since providers send a spent quota as 429 and a wrong key as 400. */
const WORDINGS: [Fault, RegExp][] = [
  ['quota', /FreeTierOnly|free allocated quota|free (?:tier|quota).{0,40}(?:exhausted|used up)/i],
  // DashScope's limit for a minute has the code of OpenAI's spent credit, and often its words too. Its link differs.
  ['rate_limit', /error-code#(?:token|rate)-limit|allocated quota exceeded|Throttling\.\w*(?:Quota|Rate)/i],
  [
    'quota',
    /insufficient.(?:user.)?(?:quota|balance|credits)|exceeded_current_quota|credit balance is too low|arrearage|billing_hard_limit|余额不足|欠费/i,
  ],
  [
    'region',
    /unsupported.country|(?:country|region|territory|location)\b.{0,40}not (?:supported|available)|not (?:supported|available) in your (?:country|region|location)/i,
  ],
  // One request is larger than a minute's allowance, so waiting does not help.
  ['over_tier', /request too large.{0,300}tokens per min/is],
  ['auth', /invalid.(?:x-)?api.?key|(?:incorrect|missing) api key|api.key.(?:not valid|invalid)|authentication_error/i],
  [
    'context',
    /context.length|context.(?:size|window)|prompt (?:is )?too long|input (?:is )?too long|range of input length|exceeds the maximum number of tokens|exceeded model token limit/i,
  ],
  ['bad_call', /tool_use_failed|failed to call a function|tool call validation failed|error parsing tool call/i],
  [
    'unknown_model',
    /model.not.(?:found|exist)|\bmodels?\b.{0,120}(?:not found|does not exist)|(?:unknown|invalid|no such|not a valid) model\b|模型不存在/i,
  ],
];

/** Z.ai's error codes. */
const CODES = new Map<string, Fault>([
  ['1113', 'quota'],
  ['1261', 'context'],
  ['1302', 'rate_limit'],
]);

const STATUSES: Record<number, Fault> = {
  401: 'auth',
  402: 'quota',
  403: 'auth',
  404: 'wrong_url',
  405: 'wrong_url',
  408: 'unavailable',
  409: 'unavailable',
  413: 'context',
  429: 'rate_limit',
};

export function classify({ kind, status, text, codes, retryAfterMs }: RequestError): Fault {
  if (kind === 'foreign') return 'wrong_url';
  if (kind === 'unfinished' || kind === 'oversized') return 'unavailable';
  if (kind !== 'refused') return kind;

  const coded = codes.map((code) => CODES.get(code)).find(Boolean);
  const known = coded ?? WORDINGS.find(([, wording]) => wording.test(text))?.[0] ?? STATUSES[status];
  // Waiting brings no credit back, so a provider that says when to try again is throttling.
  if (known === 'quota' && status === 429 && retryAfterMs !== undefined) return 'rate_limit';
  if (known) return known;
  // LM Studio answers a wrong path with 200.
  if ((status >= 300 && status < 400) || /unexpected endpoint/i.test(text)) return 'wrong_url';
  return status >= 400 && status < 500 ? 'rejected' : 'unavailable';
}
