import type { MessageContext } from '#contracts';
import type { Traits } from '../traits/traits.js';
import type { Exchange, Round } from '../types.js';
import type { ChatCall, ChatMessage } from '../wire/chat.js';
import { boundResult } from './fit-to-size.js';
import { nineCharId, unpackReplay } from './replay.js';

/** Google's documented placeholder for a call that its model did not write. */
const NO_SIGNATURE = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } };
/** Some providers refuse a user message straight after a tool result, or after another user message. */
const NO_REPLY = '(No reply was given.)';

export interface Style {
  /** `flat` tells calls and results in plain messages; `plan` also writes replies as plans. */
  form: 'native' | 'flat' | 'plan';
  source: string;
  traits: Traits;
  resultChars: number;
  omitFromContext: string[];
}

/** The context follows the message, and is not in the system prompt, which must stay the same for providers' caches. */
function withContext(message: string, context: MessageContext, { omitFromContext }: Style): string {
  const shown = Object.fromEntries(Object.entries(context).filter(([part]) => !omitFromContext.includes(part)));
  // With "<" escaped, no phrase or file name can close the block or open another.
  return `${message}\n\n<context>${JSON.stringify(shown).replaceAll('<', '\\u003c')}</context>`;
}

/** An exchange up to its last tool result. */
export function openExchange({ message, context, rounds }: Exchange, style: Style): ChatMessage[] {
  const asked: ChatMessage = { role: 'user', content: context ? withContext(message, context, style) : message || '…' };
  return [asked, ...rounds.flatMap((round) => (style.form === 'native' ? nativeRound : flatRound)(round, style))];
}

export function pastExchange(exchange: Exchange, style: Style): ChatMessage[] {
  const reply = exchange.reply || NO_REPLY;
  const content = style.form === 'plan' ? JSON.stringify({ reply }) : reply;
  const extras = accepted(unpackReplay(exchange.replay, style.source)?.message, style.traits);
  return [...openExchange(exchange, style), { ...neededReasoning(style), ...extras, role: 'assistant', content }];
}

function nativeRound({ assistant, outcomes }: Round, style: Style): ChatMessage[] {
  const { traits } = style;
  const replay = unpackReplay(assistant.replay, style.source);
  const idOf = (wireId: string): string => (traits.nineCharIds ? nineCharId(wireId) : wireId);
  const calls = assistant.calls.map(({ wireId, name, args }, position): ChatCall => ({
    ...(traits.needsSignature && position === 0 && NO_SIGNATURE),
    ...accepted(replay?.calls[position], traits),
    id: idOf(wireId),
    type: 'function',
    // Unreadable arguments would make some providers refuse every later request. The result says what was wrong.
    function: { name, arguments: JSON.stringify(outcomes[position]?.args ?? args ?? {}) },
  }));
  const results = calls.map(({ id }, position): ChatMessage => ({
    role: 'tool',
    tool_call_id: id,
    content: resultText(outcomes[position], style),
  }));
  const content = assistant.text || (traits.blankContent ? '' : null);
  const extras = { ...neededReasoning(style), ...accepted(replay?.message, traits) };
  return [{ role: 'assistant', content, tool_calls: calls, ...extras }, ...results];
}

function flatRound({ assistant, outcomes }: Round, style: Style): ChatMessage[] {
  const actions = assistant.calls.map(({ name, args }, position) => ({
    name,
    args: outcomes[position]?.args ?? args ?? {},
  }));
  // With "<" escaped, no stored text can close its block and speak as the user.
  const results = actions.map(
    ({ name }, position) =>
      `<result of="${name}">${resultText(outcomes[position], style).replaceAll('<', '\\u003c')}</result>`,
  );
  return [
    { role: 'assistant', content: JSON.stringify({ actions }), ...neededReasoning(style) },
    { role: 'user', content: results.join('\n') },
  ];
}

function resultText(outcome: Round['outcomes'][number] | undefined, { resultChars }: Style): string {
  const missing = { success: false, code: 'outcome_unknown', message: 'This call has no result.' } as const;
  return boundResult(outcome?.result ?? missing, resultChars);
}

function neededReasoning({ traits }: Style): object | undefined {
  return traits.needsReasoning ? accepted({ reasoning_content: ' ' }, traits) : undefined;
}

function accepted(fields: object | undefined, { omit }: Traits): object | undefined {
  return fields && omit ? Object.fromEntries(Object.entries(fields).filter(([name]) => !omit.includes(name))) : fields;
}
