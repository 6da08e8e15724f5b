export interface ChatMessage {
  role: string;
  content?: unknown;
  tool_call_id?: string;
  tool_calls?: { id: string; type: string; function: { name: string; arguments: string } }[];
}

export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  tools?: { function: { name: string } }[];
  stream?: boolean;
  [field: string]: unknown;
}

export interface Call {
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
      calls?: Call[];
      /** Answers with this HTTP error instead. */
      error?: { status: number; message: string; code?: string };
      delayMs?: number;
      /** Waits for the script's `release()`: before answering, or after the first piece of a streamed text. */
      hold?: boolean | 'midway';
    };

/**
 * The answer for each round of a run. The round is read from the request, so asking again gives the same answer.
 * A list in place of a step gives the answers to the first, second… request of that round. The last always repeats.
 */
export type Steps = (Step | Step[])[];

export interface Script {
  /** The script answers requests whose latest scripted user message holds this text. */
  match: string;
  steps: Steps;
  /** Used in place of `steps` for requests that offer no tools. */
  withoutTools?: Steps;
}

export interface Turn {
  request: ChatRequest;
  /** The latest user message. */
  message: string;
  /** How many times the model has answered since that message. */
  round: number;
  /** The parsed tool results since that message. */
  results: any[];
}

export type Responder = (turn: Turn) => Step | Promise<Step>;

/** A step with one call. */
export const call = (name: string, args: Call['args'] = {}) => ({ calls: [{ name, args }] });

/** A step that prints a JSON plan. */
export const plan = (name: string, args: object = {}, reply = '') => JSON.stringify({ action: { name, args }, reply });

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
