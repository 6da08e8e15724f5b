import type { Untyped } from '../declare/tool.js';

export interface ChatMessage {
  role: string;
  content?: unknown;
  tool_call_id?: string;
  tool_calls?: { id: string; type: string; function: { name: string; arguments: string } }[];
}

/** The body of a chat-completions request. */
export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  tools?: { function: { name: string } }[];
  stream?: boolean;
  [field: string]: unknown;
}

export interface ScriptedCall {
  name: string;
  /** A string is sent as it stands, so that it can be malformed. */
  args?: object | string;
  id?: string;
}

/** One answer of the model. A string is short for `{ text }`. */
export type Step =
  | string
  | {
      text?: string;
      calls?: ScriptedCall[];
      /** Answers with this HTTP error instead. */
      error?: { status: number; message: string; code?: string };
      delayMs?: number;
      /** Waits for the script's `release()`: before answering, or after the first piece of a streamed text. */
      hold?: boolean | 'midway';
    };

/** A request, as seen from the user's message that it answers. */
export interface Turn {
  request: ChatRequest;
  message: string;
  /** How many times the model has answered since that message. */
  round: number;
  /** The parsed tool results since that message. */
  results: Untyped[];
}

export type Responder = (turn: Turn) => Step | Promise<Step>;

/**
 * The answer for each round of a run. The round is read from the request, so asking again gives the same answer.
 * A list in place of a step gives the answers to the first, second… request of that round. The last always repeats.
 */
export type Steps = (Step | Step[] | Responder)[];

/** A step with one call. */
export const toolCall = (name: string, args: ScriptedCall['args'] = {}): { calls: ScriptedCall[] } => ({
  calls: [{ name, args }],
});

const atOrLast = <T>(list: T[], index: number): T => list[Math.min(index, list.length - 1)]!;

export function play(steps: Steps): Responder {
  const timesAsked = new Map<Step[], number>();
  return (turn) => {
    const step = atOrLast(steps, turn.round);
    if (typeof step === 'function') return step(turn);
    if (!Array.isArray(step)) return step;
    const attempt = timesAsked.get(step) ?? 0;
    timesAsked.set(step, attempt + 1);
    return atOrLast(step, attempt);
  };
}

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : String(content ?? '');
}

/** The request as seen from its user message at `index`. */
export function turnAt(request: ChatRequest, index: number): Turn {
  const since = request.messages.slice(index + 1);
  return {
    request,
    message: textOf(request.messages[index]!),
    round: since.filter(({ role }) => role === 'assistant').length,
    results: since.filter(({ role }) => role === 'tool').map((message) => JSON.parse(textOf(message))),
  };
}
