import type { Args, JsonSchema } from '#contracts';
import type { Usage } from '../types.js';

export interface ChatCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
  [providerField: string]: unknown;
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | null;
  tool_calls?: ChatCall[];
  tool_call_id?: string;
  [providerField: string]: unknown;
}

export interface ChatTool {
  type: 'function';
  function: { name: string; description: string; parameters: JsonSchema };
}

/** A user's message with pictures. */
export interface PictureMessage {
  role: 'user';
  content: ({ type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } })[];
  tool_calls?: undefined;
  reasoning_content?: undefined;
}

export interface ChatRequest {
  model: string;
  messages: (ChatMessage | PictureMessage)[];
  tools?: ChatTool[];
  response_format?: object;
  stream?: true;
  stream_options?: { include_usage: true };
  temperature?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: 'none';
}

/** A call as it came, before any repair. */
export interface RawCall {
  id: string;
  name: string;
  arguments: string;
  /** Fields that only the provider understands. */
  extras: Args;
}

/** One whole answer as it came, streamed or not. */
export interface Completion {
  content: string;
  calls: RawCall[];
  extras: Args;
  finishReason: string | null;
  usage: Usage | null;
}

/** Builds a completion from what one API sends: a stream's chunks, or a whole answer as a single chunk. */
export interface Assembler {
  readonly completion: Completion;
  add(chunk: Args): void;
}
