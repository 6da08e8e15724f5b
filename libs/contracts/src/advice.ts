import type { ToolResult } from './result.js';

const ADVICE_CODES = new Set<unknown>(['doubted', 'repeated', 'unknown_tool']);

/**
 * Whether a refusal tells the model what to send instead, and so means nothing to a user. A call has no effect where the
 * gateway refused it before any tool saw it. Of those refusals, only `forbidden` is the user's concern.
 */
export function isAdvice({ effect, result }: { effect: 'read' | 'write' | null; result: ToolResult }): boolean {
  return !result.success && (ADVICE_CODES.has(result.code) || (effect === null && result.code !== 'forbidden'));
}
