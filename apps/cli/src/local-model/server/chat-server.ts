import { encode } from 'eventsource-encoder';
import express, { type Express, type Request, type Response } from 'express';
import pLimit from 'p-limit';
import { z } from 'zod';
import { type Engine, type Outcome, PromptTooLong } from './engine.js';
import { grammarOf, type Schema } from './grammar.js';

const chatRequest = z.object({
  tools: z.undefined('this server does not support tools: set TOOL_CALLING=choose').optional(),
  messages: z.array(
    z.object({
      role: z.enum(['system', 'user', 'assistant']),
      name: z.string().optional(),
      content: z.string('this server does not support image input'),
    }),
  ),
  stream: z.literal(true),
  temperature: z.number().optional(),
  max_tokens: z.int().positive().optional(),
  response_format: z.object({ json_schema: z.object({ schema: z.custom<Schema>() }).optional() }).optional(),
});

/** As much of OpenAI's chat completions as the gateway uses without native tool calls. */
export function chatServer(engine: Engine, apiKey: string): Express {
  const oneAtATime = pLimit(1);
  return express()
    .use((request, response, next) => {
      if (request.headers.authorization === `Bearer ${apiKey}`) next();
      else refuse(response, 401, 'Invalid API key.');
    })
    .get('/health', (_, response) => void response.end())
    .post('/v1/chat/completions', express.json({ limit: '10mb' }), (request, response) => {
      const gone = new AbortController();
      response.once('close', () => gone.abort());
      return oneAtATime(() => answer(engine, request, response, gone.signal));
    });
}

async function answer(engine: Engine, request: Request, response: Response, signal: AbortSignal): Promise<void> {
  const { data, error } = chatRequest.safeParse(request.body);
  if (error) return refuse(response, 400, z.prettifyError(error));
  if (signal.aborted) return;
  const send = (chunk: object): void => {
    if (!response.headersSent) response.type('text/event-stream');
    response.write(encode({ data: JSON.stringify({ object: 'chat.completion.chunk', ...chunk }) }));
  };
  const format = data.response_format;
  const began = Date.now();
  try {
    const grammar = format && grammarOf(format.json_schema?.schema ?? { type: 'object' });
    const prompt = { messages: data.messages, grammar, temperature: data.temperature, maxTokens: data.max_tokens };
    const outcome = await engine(prompt, (content) => send({ choices: [{ index: 0, delta: { content } }] }), signal);
    send(lastChunk(outcome));
    response.end(encode({ data: '[DONE]' }));
    console.log(JSON.stringify({ ...outcome, ms: Date.now() - began }));
  } catch (failure) {
    if (signal.aborted) return;
    console.error(failure);
    if (response.headersSent) response.destroy();
    else refuse(response, failure instanceof PromptTooLong ? 400 : 500, (failure as Error).message);
  }
}

const lastChunk = ({ promptTokens, cachedTokens, completionTokens, isCut }: Outcome): object => ({
  choices: [{ index: 0, delta: {}, finish_reason: isCut ? 'length' : 'stop' }],
  usage: {
    prompt_tokens: promptTokens,
    prompt_tokens_details: { cached_tokens: cachedTokens },
    completion_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
  },
});

function refuse(response: Response, status: number, message: string): void {
  response.status(status).json({ error: { message } });
}
