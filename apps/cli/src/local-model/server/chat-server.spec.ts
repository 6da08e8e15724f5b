import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import OpenAI from 'openai';
import { chatServer } from './chat-server.js';
import { type Engine, PromptTooLong } from './engine.js';

const engine = jest.fn<ReturnType<Engine>, Parameters<Engine>>();
const outcome = { promptTokens: 9, cachedTokens: 0, completionTokens: 2, isCut: false };
let server: Server;

beforeAll(async () => {
  jest.spyOn(console, 'log').mockImplementation();
  jest.spyOn(console, 'error').mockImplementation();
  await once((server = chatServer(engine, 'key').listen(0, '127.0.0.1')), 'listening');
});
afterAll(() => server.close().closeAllConnections());

function ask(more = {}, apiKey = 'key') {
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const request = { model: 'any', stream: true as const, messages: [{ role: 'user' as const, content: '午饭35' }] };
  return new OpenAI({ baseURL, apiKey, maxRetries: 0 }).chat.completions.create({ ...request, ...more });
}

test('streams an answer that is held to the schema, with its usage, and says when it was cut', async () => {
  engine.mockImplementationOnce(async (_, onText) => (onText('"un'), onText('do'), { ...outcome, isCut: true }));
  const response_format = { type: 'json_schema', json_schema: { name: 'plan', schema: { const: 'undo' } } };
  const chunks = [];
  for await (const chunk of await ask({ response_format, max_tokens: 2 })) chunks.push(chunk);
  expect(chunks.map(({ choices }) => choices[0].delta.content ?? choices[0].finish_reason)).toEqual([
    '"un',
    'do',
    'length',
  ]);
  expect(chunks.at(-1)!.usage).toMatchObject({ total_tokens: 11 });
  expect(engine.mock.lastCall![0]).toMatchObject({ maxTokens: 2, grammar: expect.stringContaining('undo') });
});

test('stops writing for a caller that has left, and only then begins the next answer', async () => {
  const order: string[] = [];
  engine.mockImplementationOnce(async (_, onText, signal) => {
    onText('a');
    await once(signal, 'abort');
    order.push('stopped');
    throw signal.reason;
  });
  engine.mockImplementationOnce(async () => (order.push('next'), outcome));
  const first = await ask();
  const second = ask();
  first.controller.abort();
  await second;
  expect(order).toEqual(['stopped', 'next']);
});

test('refuses a wrong key, tools, pictures and a prompt that does not fit', async () => {
  await expect(ask({}, 'other')).rejects.toThrow('401');
  await expect(ask({ tools: [] })).rejects.toThrow('does not support tools');
  await expect(ask({ messages: [{ role: 'user', content: [] }] })).rejects.toThrow('does not support image');
  engine.mockRejectedValueOnce(new PromptTooLong('too long'));
  await expect(ask()).rejects.toThrow('400 too long');
});
