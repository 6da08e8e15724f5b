import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { answer } from '../answer.js';
import { readConversation } from '../conversation.js';
import { chatRequest, type ChatRequest } from './request.js';

export const PHRASEBOOK_MODEL = 'phrasebook';

const NO_TOKENS = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };

/** Serves `POST …/chat/completions` in this process. Give it to an OpenAI client as its `fetch`. */
export const phrasebookFetch: typeof fetch = async (input, init) => {
  const request = new Request(input, init);
  request.signal.throwIfAborted();
  if (request.method !== 'POST' || !new URL(request.url).pathname.endsWith('/chat/completions')) {
    return refusal(404, 'The phrasebook serves only POST /chat/completions.');
  }
  const body = chatRequest.safeParse(await request.json().catch(() => undefined));
  return body.success ? complete(body.data) : refusal(400, z.prettifyError(body.error));
};

const refusal = (status: number, message: string): Response =>
  Response.json({ error: { message, type: 'invalid_request_error', param: null, code: null } }, { status });

function complete(request: ChatRequest): Response {
  const reply = answer(readConversation(request));
  const calls = (typeof reply === 'string' ? [] : reply).map(({ name, args }) => ({
    id: `call_${randomUUID().replaceAll('-', '')}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
  const content = typeof reply === 'string' ? reply : null;
  const finish_reason = content === null ? 'tool_calls' : 'stop';
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: PHRASEBOOK_MODEL };
  const messageWith = (tool_calls: object[]): object => ({
    role: 'assistant',
    content,
    ...(content === null && { tool_calls }),
  });

  if (!request.stream) {
    const choices = [{ index: 0, message: messageWith(calls), finish_reason }];
    return Response.json({ ...head, object: 'chat.completion', choices, usage: NO_TOKENS });
  }
  const chunks = [
    {
      choices: [
        { index: 0, delta: messageWith(calls.map((call, index) => ({ index, ...call }))), finish_reason: null },
      ],
    },
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(request.stream_options?.include_usage ? [{ choices: [], usage: NO_TOKENS }] : []),
  ].map((chunk) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }));
  const events = [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`);
  return new Response(events.join(''), { headers: { 'content-type': 'text/event-stream' } });
}
