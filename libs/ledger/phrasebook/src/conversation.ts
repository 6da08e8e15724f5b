import { isChinese, splitContext, type Args, type MessageContext } from '#contracts';
import { hasChinese } from '#language';
import { bookIn, type Book } from './book.js';
import { saysYes } from './grammar/yes-or-no.js';
import type { ChatRequest } from './protocol/request.js';
import type { PlannedCall } from './step.js';

export interface Outcome extends PlannedCall {
  result: Args;
}

/** One user message with what came of it. */
export interface Exchange {
  message: string;
  context: MessageContext | null;
  outcomes: Outcome[];
  /** Where the outcomes of its latest round begin. */
  lastRound: number;
  reply: string;
}

export interface Conversation {
  current: Exchange;
  /** Oldest first. */
  history: Exchange[];
  today: string;
  book: Book;
  chinese: boolean;
  /** How the user writes numbers. */
  locale: string;
  offered: Set<string>;
}

export function objectIn(json: string): Args {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'object' && value !== null ? (value as Args) : {};
  } catch {
    return {};
  }
}

export function readConversation({ messages, tools, tool_choice }: ChatRequest): Conversation {
  const history: Exchange[] = [];
  const calls = new Map<string, PlannedCall>();
  for (const { role, content, tool_calls, tool_call_id } of messages) {
    if (role === 'user') history.push({ ...splitContext(content), outcomes: [], lastRound: 0, reply: '' });
    const exchange = history.at(-1);
    if (!exchange) continue;
    if (role === 'assistant') Object.assign(exchange, { reply: content, lastRound: exchange.outcomes.length });
    for (const { id, function: call } of tool_calls ?? [])
      calls.set(id, { name: call.name, args: objectIn(call.arguments) });
    const call = calls.get(tool_call_id ?? '');
    if (role === 'tool' && call) exchange.outcomes.push({ ...call, result: objectIn(content) });
  }
  const current = history.pop() ?? { message: '', context: null, outcomes: [], lastRound: 0, reply: '' };
  const locale = current.context?.locale ?? 'en';
  // "35" or a yes takes the language of the message before, or else the user's.
  const worded = [...history, current].findLast(
    ({ message }) => !saysYes(message) && (hasChinese(message) || /[a-z]{2}/i.test(message)),
  );
  return {
    current,
    history,
    today: current.context?.today ?? new Date().toISOString().slice(0, 10),
    book: bookIn(current.context),
    chinese: worded ? hasChinese(worded.message) : isChinese(locale),
    locale,
    offered: new Set(tool_choice === 'none' ? [] : tools?.map((tool) => tool.function.name)),
  };
}
