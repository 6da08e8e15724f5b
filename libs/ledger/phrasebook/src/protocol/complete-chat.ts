import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { STAND_IN_MODEL, type StandInResponse } from '#contracts';
import { answer } from '../answer.js';
import { objectIn, readConversation } from '../conversation.js';
import { chatRequest, type ChatRequest } from './request.js';

const NO_TOKENS = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };

/** Answers the body of one `POST /chat/completions`. */
export function completeChat(body: string): StandInResponse {
  const request = chatRequest.safeParse(objectIn(body));
  if (request.success) return complete(request.data);
  return json(400, { error: { message: z.prettifyError(request.error), type: 'invalid_request_error' } });
}

const json = (status: number, value: object): StandInResponse => ({
  status,
  contentType: 'application/json',
  body: JSON.stringify(value),
});

function complete(request: ChatRequest): StandInResponse {
  const reply = answer(readConversation(request));
  const calls = (typeof reply === 'string' ? [] : reply).map(({ name, args }) => ({
    id: `call_${randomUUID().replaceAll('-', '')}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
  const content = typeof reply === 'string' ? reply : null;
  const finish_reason = content === null ? 'tool_calls' : 'stop';
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: STAND_IN_MODEL };
  const messageWith = (tool_calls: object[]): object => ({
    role: 'assistant',
    content,
    ...(content === null && { tool_calls }),
  });

  if (!request.stream) {
    const choices = [{ index: 0, message: messageWith(calls), finish_reason }];
    return json(200, { ...head, object: 'chat.completion', choices, usage: NO_TOKENS });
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
  return { status: 200, contentType: 'text/event-stream', body: events.join('') };
}
