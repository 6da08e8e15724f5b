import type { UIMessage, UIMessageChunk } from 'ai';
import { z } from 'zod';
import { DECLARATION, TOOLS_DESCRIPTION } from '../completions/client-tools.js';
import { MAX_MESSAGES } from '../completions/wire.js';
import { CLIENT_CONTEXT_RULE, isClientContext, MAX_MESSAGE_LENGTH, RUN_STATUSES } from '../runs/index.js';

export const CLIENT_ID = z.string().min(1).max(200);

const part = z.looseObject({ type: z.string() }).describe("One of the AI SDK's message parts.");

const request = z
  .looseObject({
    id: CLIENT_ID.describe("The chat's id, which the client chooses."),
    messages: z
      .array(z.looseObject({}))
      .min(1)
      .max(MAX_MESSAGES)
      .describe('UI messages. Only the last is read, and the answers in the one before it or in `messageId`.'),
    trigger: z.enum(['submit-message', 'regenerate-message']).nullish(),
    messageId: z.string().nullish(),
    model: z.string().nullish().describe('One that `GET /v1/models` lists.'),
    agent: z.string().nullish(),
    system: z.string().max(MAX_MESSAGE_LENGTH).nullish().describe("It follows the gateway's own prompt."),
    timeZone: z.string().nullish().describe("The user's own by default."),
    clientContext: z
      .record(z.string(), z.string())
      .refine(isClientContext, CLIENT_CONTEXT_RULE)
      .nullish()
      .describe('As in `POST /v1/runs`.'),
    tools: z.record(z.string(), DECLARATION).nullish().describe(TOOLS_DESCRIPTION),
  })
  .describe('Other fields are accepted and ignored.');

const cause = z.object({ code: z.string(), message: z.string() });

const metadata = z.object({
  runId: z.string(),
  conversationId: z.string(),
  status: z.enum(RUN_STATUSES),
  error: cause.optional().describe('Why the run failed.'),
  degradedBy: cause.optional().describe('Why it was cut short.'),
  usage: z.object({ promptTokens: z.int(), completionTokens: z.int() }),
});

export const MESSAGE = z.looseObject({
  id: CLIENT_ID,
  role: z.enum(['system', 'user', 'assistant']),
  parts: z.array(part),
});

/** The AI SDK's UI protocol as it is served, by the names that it has in the OpenAPI document. */
export const UI_WIRE = {
  UiChatRequest: request,
  UiMessageChunk: z.looseObject({ type: z.string() }).describe("A chunk of the AI SDK's UI message stream."),
  UiMessagePage: z.object({
    messages: z.array(MESSAGE.extend({ metadata: metadata.optional() })),
    nextCursor: z.string().nullable().describe('It leads to earlier messages. Null on the last page.'),
  }),
};

export type UiRequest = z.output<typeof request>;
export type Metadata = z.output<typeof metadata>;

// Only the SDK's types are imported. Loading it would slow every gateway's start, for two headers and `[DONE]`.
export type Message = UIMessage<Metadata>;
export type Chunk = UIMessageChunk<Metadata>;
