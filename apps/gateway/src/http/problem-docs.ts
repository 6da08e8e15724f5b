import {
  ApiExtension,
  type ContentObject,
  getSchemaPath,
  type OperationObject,
  type ResponseObject,
} from '@nestjs/swagger';
import { openAiStatus, speaksOpenAi } from './openai-error.js';
import { ProblemBody } from './problem.js';

const PROBLEMS = {
  bad_request: [400, 'The request cannot be read, such as a body that is not JSON.'],
  unauthorized: [401, 'The key or token is missing, unknown or revoked.'],
  token_expired: [401, 'Get a new token, and send the request again.'],
  forbidden: [403, 'The user may not do this, or the key or token is read-only or bound to an agent.'],
  not_found: [404, "There is no such thing, or it is another user's."],
  unknown_tool: [404, 'The user has no tool of this name.'],
  unknown_code: [404, 'The code is wrong, used or expired.'],
  model_not_found: [404, 'The message lists the models.'],
  external_id_taken: [409, 'Another user of the tenant has this `externalId`.'],
  too_many_keys: [409, 'Revoke a key first.'],
  tool_name_taken: [409, 'Another toolset now has one of its tool names.'],
  conflict: [409, 'The data has changed, so the call no longer applies.'],
  cancelled: [409, 'The call was cancelled, and not done.'],
  too_large: [413, 'The body is over the limit.'],
  unsupported_media_type: [415, 'The body has the wrong `Content-Type`.'],
  invalid_request: [422, 'The error names the field to mend.'],
  invalid_arguments: [422, "The tool refused its arguments. A toolset's own codes also come with this status."],
  unknown_model: [422, '`detail` lists the models.'],
  unknown_agent: [422, 'There is no agent of this name.'],
  idempotency_key_reused: [422, 'The key was used for a different request.'],
  rate_limited: [429, 'Try again after `Retry-After`.'],
  quota_exceeded: [429, "The day's tokens are spent."],
  conversation_busy: [429, 'Too many messages are waiting in this conversation.'],
  too_many_at_once: [429, 'The user has their share of runs, streams or uploads open. Try again when one has ended.'],
  storage_full: [429, 'The user holds too many files.'],
  internal_error: [500, 'A fault of the gateway. It has been logged.'],
  tool_failed: [502, 'The tool failed, and changed nothing.'],
  model_unavailable: [502, 'The run failed, and changed nothing. Its other error codes also come with this status.'],
  unavailable: [503, 'A store is not answering. Try again after `Retry-After`.'],
  issuer_unavailable: [503, "The JWT issuer's keys cannot be fetched. Try again after `Retry-After`."],
  overloaded: [503, 'Too many runs are waiting. Try again after `Retry-After`.'],
  timed_out: [504, 'The call waited or ran for too long, and was not done.'],
  outcome_unknown: [
    504,
    'The call may have been done, so do not send it with a new key. Follow `runId`. For an external tool this may last until an operator settles it.',
  ],
} as const;

type ProblemCode = keyof typeof PROBLEMS;

const OWN_PROBLEMS = 'x-problems';

/** Names a route's problems, beyond those that follow from its access, parameters and body. */
export const ApiProblems = (...codes: ProblemCode[]): MethodDecorator => ApiExtension(OWN_PROBLEMS, codes);

/** Gives the operation one response for each status that its problems have. */
export function documentProblems(
  path: string,
  method: string,
  operation: OperationObject & { [OWN_PROBLEMS]?: ProblemCode[] },
): void {
  const codes = new Set([...impliedProblems(path, method, operation), ...(operation[OWN_PROBLEMS] ?? [])]);
  delete operation[OWN_PROBLEMS];
  const lines = new Map<number, string[]>();
  for (const code of codes) {
    const [usual, meaning] = PROBLEMS[code];
    const status = speaksOpenAi(path) ? openAiStatus(usual) : usual;
    lines.set(status, [...(lines.get(status) ?? []), `- \`${code}\`: ${meaning}`]);
  }
  const content: ContentObject = speaksOpenAi(path)
    ? { 'application/json': { schema: { $ref: getSchemaPath('ChatError') } } }
    : { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemBody) } } };
  for (const [status, own] of lines) {
    const retryAfter = { 'Retry-After': { description: 'In seconds.', schema: { type: 'integer' } } };
    const declared = operation.responses[status] as ResponseObject | undefined;
    operation.responses[status] = {
      description: [...(declared ? [declared.description] : []), ...own].join('\n'),
      ...((status === 429 || status === 503) && { headers: retryAfter }),
      content: { ...declared?.content, ...content },
    };
  }
}

function impliedProblems(
  path: string,
  method: string,
  { security = [], parameters = [], requestBody }: OperationObject,
): ProblemCode[] {
  const takesInput = Boolean(requestBody) || parameters.some((each) => 'in' in each && each.in !== 'path');
  const rules: [boolean, ProblemCode[]][] = [
    [security.length > 0, ['unauthorized']],
    [path.startsWith('/v1') || path === '/mcp', ['unavailable']],
    [security.some((scheme) => 'user' in scheme), ['token_expired', 'issuer_unavailable']],
    [security.some((scheme) => 'user' in scheme) && method !== 'get', ['forbidden']],
    [path.includes('{'), ['not_found']],
    [Boolean(requestBody), ['bad_request', 'too_large', 'unsupported_media_type']],
    [takesInput, ['invalid_request']],
    [true, ['internal_error']],
  ];
  return rules.flatMap(([applies, codes]) => (applies ? codes : []));
}
