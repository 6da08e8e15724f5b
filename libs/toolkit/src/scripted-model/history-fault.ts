import { type ChatMessage, textOf } from './script.js';

/** Why a strict provider would refuse these messages, if it would. */
export function historyFault(messages: ChatMessage[]): string | undefined {
  if (!Array.isArray(messages) || !messages.some(({ role }) => role === 'user')) return 'there is no user message';
  const unanswered = new Set<string | undefined>();
  for (const [index, message] of messages.entries()) {
    const at = `messages[${index}]`;
    if (message.role === 'tool') {
      if (!unanswered.delete(message.tool_call_id)) return `${at} answers no open tool call`;
      if (typeof message.content !== 'string') return `${at} has no text content`;
      continue;
    }
    if (unanswered.size) return `${at} comes before the result of ${[...unanswered].join(', ')}`;
    if (message.tool_calls?.length === 0) return `${at} has an empty list of tool calls`;
    if (!message.tool_calls && !textOf(message)) return `${at} is empty`;
    for (const { id, function: called } of message.tool_calls ?? []) {
      if (!id || unanswered.has(id)) return `${at} has a missing or repeated tool call id`;
      if (!isJson(called.arguments)) return `${at} has arguments that are not a JSON string`;
      unanswered.add(id);
    }
  }
  return unanswered.size ? `there is no result for ${[...unanswered].join(', ')}` : undefined;
}

function isJson(text: unknown): boolean {
  try {
    JSON.parse(text as string);
    return typeof text === 'string';
  } catch {
    return false;
  }
}
