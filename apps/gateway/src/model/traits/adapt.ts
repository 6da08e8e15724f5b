import type { ChatRequest } from '../wire/chat.js';
import { OPTIONAL_IN_RESPONSES, OUTPUT_ITEMS } from '../wire/responses-request.js';
import type { Traits } from './traits.js';

interface Rule {
  says: RegExp;
  /** The rule holds only for a request that has this field. */
  sent?: keyof ChatRequest;
  learn: Traits;
}

const REFUSAL =
  /unsupported|not (?:be )?(?:support|permitted|allowed)|n't support|unknown|unrecogni[sz]ed|unexpected|extra_forbidden|invalid|deprecated|must be|too large|range/i;

/** In order: the first that matches, and would change something, wins. */
const RULES: Rule[] = [
  {
    says: /tools with reasoning_effort|reasoning_effort\W+(?:(?:is|must be|set|to)\W+)*none\b/i,
    sent: 'tools',
    learn: { reasoningOff: true },
  },
  // Refused again: this model's reasoning cannot be turned off.
  { says: /tools with reasoning_effort/i, sent: 'tools', learn: { noTools: true } },
  {
    says: /tools with stream|verified to stream|stream(?:ing)?\W{1,3}(?:mode )?(?:is |are )?(?:not supported|unsupported)|not support stream|unsupported \w+\W+stream\b/i,
    sent: 'stream',
    learn: { noStreaming: true },
  },
  {
    says: /(?:not|n't) support (?:tools\b|tool[ _](?:use|call)|function[ _]call)|support tool use|enable-auto-tool-choice|requires --jinja|(?:unsupported param\w*|unrecognized request argument supplied)\W+tools(?![\w[.]\w)|\b(?:tools|tool (?:use|calling)|function call(?:ing)?)\W{1,3}(?:is|are) not (?:supported|enabled)|不支持\s?(?:工具|函数)调用/i,
    sent: 'tools',
    learn: { noTools: true },
  },
  { says: /max_completion_tokens/, sent: 'max_tokens', learn: { newTokenLimit: true } },
  {
    says: /(?:unsupported|unknown|unrecognized|extra_forbidden).{0,60}max_completion_tokens|max_completion_tokens.{0,60}not (?:permitted|supported)/is,
    sent: 'max_completion_tokens',
    learn: { newTokenLimit: false },
  },
  {
    says: /reasoning_content.{0,40}(?:passed back|is missing)|missing .?reasoning_content/i,
    learn: { needsReasoning: true },
  },
  { says: /missing a .?thought_signature/i, learn: { needsSignature: true } },
  {
    says: /content type: <nil>|content.{0,40}(?:must be a string|is required|(?:not be|got|is) null)|must (?:have|contain) a .?content|required propert.{0,60}content/i,
    learn: { blankContent: true },
  },
  { says: /content blocks must be non-empty|content is empty/i, learn: { blankContent: false } },
  {
    says: /tool.call.id.{0,200}length (?:of )?9|tool_(?:use|calls\W\d+\W?)\.id\W+string (?:too long|should match)|call_id\W+string too long/i,
    learn: { nineCharIds: true },
  },
  { says: /toolConfig field must be defined|without .?tools=?.? param/i, learn: { flatWithoutTools: true } },
  {
    says: /unknown name .{0,300}(?:parameters|function_declarations)|unknown name \W*(?:additionalProperties|\$?schema|propertyNames|exclusiveM|const\b)|invalid schema for function|flavored json schema/i,
    sent: 'tools',
    learn: { plainSchemas: true },
  },
  { says: /validation failed.{0,400}(?:got|received) null/is, sent: 'tools', learn: { nullableOptionals: true } },
  {
    says: /system (?:role|messages?) (?:is |are )?not supported|not support .?system|developer instruction is not enabled/i,
    learn: { noSystemRole: true },
  },
];

const NO_PICTURES =
  /image|vision|multi-?modal|mmproj|图片|图像|多模态|content.{0,60}(?:must be a|expected a?|valid) ?string/is;
/** A provider that takes pictures may still refuse one. */
const BAD_PICTURE =
  /too large|exceeds?|decod|corrupt|(?:invalid|unsupported|process|valid) (?:base64 )?image(?![_ ](?:url|input))|format|dimension/i;
const NAMES_RESPONSES_API = /\/responses\b|responses (?:api|endpoint)/i;
/** Reasoning can be read only by the account that it was encrypted for, and only beside the items that followed it. */
const BAD_REPLAY = /encrypted.content|\bitem\b.{0,120}(?:not found|without its required)/i;
const NO_SCHEMA = /response.format|text\.format|json.schema|grammar|guided|structured.output/i;

const OPTIONAL_PARAMETERS = [
  'stream_options',
  'temperature',
  'reasoning_effort',
  'max_tokens',
  'max_completion_tokens',
];
const STANDARD_FIELDS = new Set(['role', 'content', 'tool_calls', 'tool_call_id', 'id', 'type', 'function']);

/** What a provider's error teaches about the next request, or null when it teaches nothing new. */
export function adapt(errorText: string, request: ChatRequest, traits: Traits): Traits | null {
  if (!traits.api && NAMES_RESPONSES_API.test(errorText)) return { api: 'responses' };
  if (request.messages.some((message) => OUTPUT_ITEMS in message) && BAD_REPLAY.test(errorText))
    return { omit: [...(traits.omit ?? []), OUTPUT_ITEMS] };
  if (hasPictures(request) && NO_PICTURES.test(errorText) && !BAD_PICTURE.test(errorText)) return { noPictures: true };

  const isNew = (learn: Traits): boolean =>
    Object.entries(learn).some(([name, value]) => Boolean(traits[name as keyof Traits]) !== value);
  const rule = RULES.find(({ says, sent, learn }) => (!sent || request[sent]) && isNew(learn) && says.test(errorText));
  if (rule) return rule.learn;

  if (request.response_format && NO_SCHEMA.test(errorText)) return withoutSchema(traits);
  if (!REFUSAL.test(errorText)) return null;
  const words = new Set(errorText.split(/\W+/));
  const optional = traits.api === 'responses' ? OPTIONAL_IN_RESPONSES : optionalFields(request);
  const refused = optional.filter((name) => words.has(name) && !traits.omit?.includes(name));
  return refused.length > 0 ? { omit: [...(traits.omit ?? []), ...refused] } : null;
}

export const hasPictures = ({ messages }: ChatRequest): boolean =>
  messages.some(({ content }) => Array.isArray(content));

export const withoutSchema = ({ omit = [] }: Traits): Traits => ({ omit: [...omit, 'response_format'] });

function optionalFields(request: ChatRequest): string[] {
  const parts = request.messages.flatMap((message) => [message, ...(message.tool_calls ?? [])]);
  const replayed = parts.flatMap((part) => Object.keys(part)).filter((name) => !STANDARD_FIELDS.has(name));
  return [...OPTIONAL_PARAMETERS.filter((name) => name in request), ...new Set(replayed)];
}
