import { z } from 'zod';
import { DECLARATION, TOOLS_DESCRIPTION } from './client-tools.js';

export const MAX_MESSAGES = 10_000;

const part = z.looseObject({
  type: z.string().describe('`text`, `image_url` with a data URL, or `file` with the id of an upload.'),
  text: z.string().optional(),
  image_url: z.looseObject({ url: z.string() }).optional(),
  file: z.looseObject({ file_id: z.string().optional() }).optional(),
});

const tool = z.looseObject({
  type: z.literal('function', 'must be function'),
  function: DECLARATION.extend({ name: z.string() }),
});

const toolCall = z.object({
  id: z.string(),
  type: z.literal('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const pastCall = z.looseObject({
  id: z.string().nullish(),
  function: z.looseObject({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
});

const message = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: z.union([z.string(), z.array(part)], 'must be text or a list of parts').nullish(),
  tool_calls: z.array(pastCall).nullish(),
  tool_call_id: z.string().nullish(),
});

const format = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text') }),
  z.object({ type: z.literal('json_object') }),
  z.object({
    type: z.literal('json_schema'),
    json_schema: z.looseObject({ name: z.string().default('reply'), schema: z.looseObject({}).optional() }),
  }),
]);

const refusal = z.string().describe('The content again, where it is not in the `response_format` that was asked for.');

const request = z
  .looseObject({
    model: z.string().optional().describe('One that `GET /v1/models` lists.'),
    messages: z.array(message).min(1).max(MAX_MESSAGES),
    stream: z.boolean().nullish(),
    stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
    response_format: format.nullish(),
    n: z.literal(1, 'must be 1, since each action happens once').nullish(),
    tools: z.array(tool).nullish().describe(TOOLS_DESCRIPTION),
    tool_choice: z
      .enum(['auto', 'none'], 'must be auto or none, since no call can be forced')
      .nullish()
      .describe("`none` leaves out the client's own tools."),
  })
  .describe('Other fields, such as `temperature`, are accepted and ignored.');

const usage = z
  .object({ prompt_tokens: z.int(), completion_tokens: z.int(), total_tokens: z.int() })
  .describe('Of the whole run so far.');

const failure = z.object({
  error: z.object({ message: z.string(), type: z.string(), param: z.string().nullable(), code: z.string() }),
});

const head = { id: z.string().describe("`chatcmpl-` and the run's id."), created: z.int(), model: z.string() };

const finishReason = z.enum(['stop', 'tool_calls']);

const completion = z.object({
  ...head,
  object: z.literal('chat.completion'),
  choices: z.array(
    z.object({
      index: z.int(),
      message: z.object({
        role: z.literal('assistant'),
        content: z.string().nullable(),
        refusal: refusal.nullable(),
        tool_calls: z.array(toolCall).optional(),
      }),
      logprobs: z.null(),
      finish_reason: finishReason,
    }),
  ),
  usage,
  error: failure.shape.error.optional().describe('The run failed after the status had been sent.'),
});

const chunk = z.object({
  ...head,
  object: z.literal('chat.completion.chunk'),
  choices: z.array(
    z.object({
      index: z.int(),
      delta: z.object({
        role: z.literal('assistant').optional(),
        content: z.string().optional(),
        refusal: refusal.optional(),
        tool_calls: z.array(toolCall.extend({ index: z.int() })).optional(),
      }),
      finish_reason: finishReason.nullable(),
    }),
  ),
  usage: usage.optional(),
});

const model = z.object({ id: z.string(), object: z.literal('model'), created: z.int(), owned_by: z.string() });

/** The part of OpenAI's protocol that is served, by the names that it has in the OpenAPI document. */
export const WIRE = {
  ChatRequest: request,
  ChatCompletion: completion,
  ChatChunk: chunk,
  ChatError: failure,
  ChatModel: model,
  ChatModelList: z.object({ object: z.literal('list'), data: z.array(model) }),
};

export type Wire = { [Name in keyof typeof WIRE]: z.output<(typeof WIRE)[Name]> };

export type ClientMessage = z.output<typeof message>;
