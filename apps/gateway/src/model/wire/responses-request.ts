import type { Responses } from 'openai/resources/responses/responses';
import type { Args } from '#contracts';
import type { ReplyFormat } from '../types.js';
import type { ChatCall, ChatMessage, ChatRequest, PictureMessage } from './chat.js';

export type ResponsesRequest = Responses.ResponseCreateParams & { input: Responses.ResponseInput };

/** The field of an assistant message that keeps its `OutputItem`s for replay. It is never sent under this name. */
export const OUTPUT_ITEMS = 'output_items';

export const OPTIONAL_IN_RESPONSES = ['temperature', 'max_output_tokens', 'include'] as const;

/** An answer's items in their order. A call's arguments and the last text are the gateway's, so are not kept here. */
export type OutputItem =
  | Responses.ResponseReasoningItem
  | { type: 'message'; id?: string; phase?: Responses.EasyInputMessage['phase']; text?: string }
  | { type: 'function_call'; id?: string };

/** The same request in the shape of the Responses API. `fields` are the operator's, under either API's names. */
export function responsesRequest(request: ChatRequest, fields: Args): ResponsesRequest {
  const { reasoning_effort: effort, verbosity, ...own } = fields;
  const format = request.response_format && textFormat(request.response_format as ReplyFormat);
  return {
    ...own,
    ...(effort !== undefined && {
      reasoning: { effort, ...(own.reasoning as object) } as ResponsesRequest['reasoning'],
    }),
    model: request.model,
    input: request.messages.flatMap(inputItems),
    // Strict mode is this API's default, and would make the model fill every optional argument.
    tools: request.tools?.map((tool) => ({ type: 'function', ...tool.function, strict: false })),
    text: format || verbosity ? ({ format, verbosity } as Responses.ResponseTextConfig) : undefined,
    stream: request.stream,
    temperature: request.temperature,
    max_output_tokens: request.max_tokens ?? request.max_completion_tokens,
    // The provider keeps no conversation, so it hands the reasoning over, encrypted, to be sent back.
    store: false,
    include: ['reasoning.encrypted_content'],
  };
}

function textFormat(format: ReplyFormat): Responses.ResponseFormatTextConfig {
  return format.type === 'json_schema'
    ? { type: format.type, strict: false, schema: {}, ...format.json_schema }
    : format;
}

function inputItems(message: ChatMessage | PictureMessage): Responses.ResponseInputItem[] {
  if (Array.isArray(message.content)) return [{ role: 'user', content: message.content.map(inputPart) }];
  const { role, content, tool_call_id: callId } = message as ChatMessage;
  if (role === 'assistant') return assistantItems(message as ChatMessage);
  if (role === 'tool') return [{ type: 'function_call_output', call_id: callId!, output: content ?? '' }];
  return [{ role, content: content ?? '' }];
}

function inputPart(part: PictureMessage['content'][number]): Responses.ResponseInputContent {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  return { type: 'input_image', image_url: part.image_url.url, detail: 'auto' };
}

/** Reasoning is refused without the items that followed it, so an answer is replayed whole or with no reasoning. */
function assistantItems(message: ChatMessage): Responses.ResponseInputItem[] {
  const calls = [...(message.tool_calls ?? [])];
  const plain: OutputItem[] = [
    ...(message.content ? [{ type: 'message' as const }] : []),
    ...calls.map(() => ({ type: 'function_call' as const })),
  ];
  const kept = (message[OUTPUT_ITEMS] ?? []) as OutputItem[];
  const isWhole =
    kept.filter(({ type }) => type === 'function_call').length === calls.length &&
    kept.some(({ type }) => type === 'message') === Boolean(message.content);
  return (isWhole ? kept : plain).map((item) => {
    if (item.type === 'reasoning') return item;
    if (item.type === 'function_call') return callItem(calls.shift()!, item.id);
    const { id, phase, text = message.content! } = item;
    if (!id) return { role: 'assistant', content: text, phase };
    const content = [{ type: 'output_text' as const, text, annotations: [] }];
    return { type: 'message', role: 'assistant', status: 'completed', id, phase, content };
  });
}

const callItem = (call: ChatCall, id: string | undefined): Responses.ResponseFunctionToolCall => ({
  type: 'function_call',
  id,
  call_id: call.id,
  ...call.function,
});
