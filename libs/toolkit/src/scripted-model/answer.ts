import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatRequest, Step } from './script.js';

/** What every answer reports. */
export const USAGE = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };

const inPieces = (text: string): string[] => text.match(text.length > 10_000 ? /.{1,1000}/gsu : /.{1,8}/gsu) ?? [];

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Plays one step in the chat-completions protocol, whole or streamed as the request asks. */
export async function answer(
  response: ServerResponse,
  request: ChatRequest,
  step: Step,
  released?: Promise<void>,
): Promise<void> {
  const { text = '', calls = [], error, delayMs, hold } = typeof step === 'string' ? { text: step } : step;
  const holdsMidway = hold === 'midway' && request.stream;
  if (delayMs) await sleep(delayMs);
  if (hold && !holdsMidway) await released;
  if (error) return sendJson(response, error.status, { error: { message: error.message, code: error.code ?? null } });

  const toolCalls = calls.map(({ name, args = {}, id = `call_${randomUUID().slice(0, 8)}` }) => ({
    id,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: request.model };
  const finish_reason = calls.length ? 'tool_calls' : 'stop';

  if (!request.stream) {
    const message = { role: 'assistant', content: text || null, ...(calls.length && { tool_calls: toolCalls }) };
    const choices = [{ index: 0, message, finish_reason }];
    return sendJson(response, 200, { ...head, object: 'chat.completion', choices, usage: USAGE });
  }

  const chunk = (fields: object): boolean =>
    response.write(`data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...fields })}\n\n`);
  const delta = (fields: object): boolean => chunk({ choices: [{ index: 0, delta: fields, finish_reason: null }] });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  delta({ role: 'assistant' });
  for (const content of inPieces(text)) {
    delta({ content });
    if (holdsMidway) await released;
  }
  for (const [index, toolCall] of toolCalls.entries()) {
    delta({ tool_calls: [{ index, ...toolCall, function: { name: toolCall.function.name, arguments: '' } }] });
    for (const piece of inPieces(toolCall.function.arguments)) {
      delta({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
  }
  chunk({ choices: [{ index: 0, delta: {}, finish_reason }] });
  chunk({ choices: [], usage: USAGE });
  response.end('data: [DONE]\n\n');
}
