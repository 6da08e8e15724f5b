import type { Args } from '#contracts';
import type { Traits } from '../traits/traits.js';
import type { ChatMessage, ChatRequest } from './chat.js';
import { OPTIONAL_IN_RESPONSES, OUTPUT_ITEMS, type ResponsesRequest, responsesRequest } from './responses-request.js';

export type RequestBody = ChatRequest | ResponsesRequest;

/** Fields of either API that the operator may not set, since runs, their limits or their privacy depend on them. */
export const RESERVED_FIELDS = new Set([
  ...['model', 'messages', 'input', 'instructions', 'prompt'],
  ...['tools', 'tool_choice', 'functions', 'function_call'],
  ...['response_format', 'text', 'stream', 'stream_options', 'n', 'stop', 'modalities', 'include'],
  ...['store', 'background', 'conversation', 'previous_response_id', 'truncation', 'context_management'],
  ...['temperature', 'max_tokens', 'max_completion_tokens', 'max_output_tokens'],
]);

/** What goes on the wire: the request in the shape of the model's API, with the operator's own fields. */
export function bodyOf(request: ChatRequest, { api, omit = [] }: Traits, extraBody: Args = {}): RequestBody {
  // OpenAI refuses `parallel_tool_calls` in a request without tools.
  const { parallel_tool_calls: _parallel, ...withoutTools } = extraBody;
  const fields = request.tools ? extraBody : withoutTools;
  if (api !== 'responses') return { ...fields, ...request, messages: request.messages.map(withoutItems) };
  const body = responsesRequest(request, fields);
  for (const name of OPTIONAL_IN_RESPONSES) if (omit.includes(name)) delete body[name];
  return body;
}

/** A conversation may have begun on the Responses API, whose items mean nothing to chat completions. */
function withoutItems(message: ChatRequest['messages'][number]): ChatRequest['messages'][number] {
  const { [OUTPUT_ITEMS]: _items, ...rest } = message as ChatMessage;
  return rest;
}
