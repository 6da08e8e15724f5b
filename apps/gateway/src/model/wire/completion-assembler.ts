import { type Args, isRecord } from '#contracts';
import type { Usage } from '../types.js';
import { CallAssembler, textOf } from './call-assembler.js';
import type { Assembler, Completion } from './chat.js';

/** Fields whose text arrives in pieces. Any other field's last value is its value. */
const REASONING_FIELDS = new Set(['reasoning_content', 'reasoning', 'reasoning_text', 'thinking']);
/** OpenAI's own fields, which are never replayed as a provider's. */
const NOT_EXTRAS = new Set([
  'role',
  'content',
  'tool_calls',
  'function_call',
  'refusal',
  'annotations',
  'audio',
  'index',
]);

/** Builds one completion from a stream's chunks, or from a whole response, which reads as a single chunk. */
export class CompletionAssembler implements Assembler {
  readonly completion: Completion;
  private readonly calls: CallAssembler;

  constructor(
    toolNames: string[],
    private readonly onContent: (text: string) => void,
  ) {
    this.calls = new CallAssembler(toolNames);
    this.completion = { content: '', calls: this.calls.calls, extras: {}, finishReason: null, usage: null };
  }

  add(chunk: Args): void {
    const [choice] = records(chunk.choices);
    const usage = chunk.usage ?? choice?.usage;
    if (isRecord(usage)) this.completion.usage = usageOf(usage);
    if (!choice) return;
    this.completion.finishReason = textOf(choice.finish_reason) || this.completion.finishReason;
    if (isRecord(choice.delta)) this.addMessage(choice.delta, (call) => this.calls.addDelta(call));
    else if (isRecord(choice.message)) this.addMessage(choice.message, (call) => this.calls.addWhole(call));
  }

  private addMessage(message: Args, addCall: (call: Args) => void): void {
    const calls = records(message.tool_calls);
    calls.forEach(addCall);
    if (calls.length === 0 && isRecord(message.function_call)) addCall({ function: message.function_call });

    const text = contentText(message.content) || textOf(message.refusal);
    this.completion.content += text;
    if (text) this.onContent(text);

    const { extras } = this.completion;
    for (const [name, value] of Object.entries(message)) {
      if (value == null || NOT_EXTRAS.has(name)) continue;
      if (REASONING_FIELDS.has(name) && typeof value === 'string') extras[name] = textOf(extras[name]) + value;
      else if (name === 'reasoning_details') extras[name] = joinDetails(records(extras[name]), records(value));
      else extras[name] = value;
    }
  }
}

export function usageOf(usage: Args): Usage {
  const count = (value: unknown): number => (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0);
  const promptTokens = count(usage.prompt_tokens);
  // Gemini counts its thinking only in the total.
  const rest = count(usage.total_tokens) - promptTokens;
  const details = isRecord(usage.prompt_tokens_details) ? usage.prompt_tokens_details : {};
  // OpenAI's field, DeepSeek's, Moonshot's, and that of proxies in front of Anthropic.
  const cached = [
    details.cached_tokens,
    usage.prompt_cache_hit_tokens,
    usage.cached_tokens,
    usage.cache_read_input_tokens,
  ];
  return {
    promptTokens,
    completionTokens: Math.max(count(usage.completion_tokens), rest),
    cachedTokens: Math.min(promptTokens, Math.max(...cached.map(count))) || undefined,
  };
}

export const records = (value: unknown): Args[] => (Array.isArray(value) ? value.filter(isRecord) : []);

function contentText(content: unknown): string {
  if (!Array.isArray(content)) return textOf(content);
  return records(content)
    .map((part) => (part.type === 'text' ? textOf(part.text) : ''))
    .join('');
}

/** Joins the pieces of each block of reasoning, since its signature is valid only for the whole block. */
function joinDetails(held: Args[], pieces: Args[]): Args[] {
  for (const piece of pieces) {
    const last = held.at(-1);
    if (last?.type === 'reasoning.text' && piece.type === last.type && piece.index === last.index) {
      Object.assign(last, piece, { text: textOf(last.text) + textOf(piece.text) });
    } else held.push(piece);
  }
  return held;
}
