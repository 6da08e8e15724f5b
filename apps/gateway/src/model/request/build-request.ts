import type { Traits } from '../traits/traits.js';
import type { Exchange, Mode, ModelSettings, Question, ReplyFormat, Shown } from '../types.js';
import type { ChatMessage, ChatRequest, PictureMessage } from '../wire/chat.js';
import { fitHistory, fitNames } from './fit-to-size.js';
import { planChoices, planSchema } from './plan-schema.js';
import { NOTES, systemPrompt } from './prompts.js';
import { toolSpec } from './tool-specs.js';
import { openExchange, pastExchange, type Style } from './transcript.js';

const PLAN_TEMPERATURE = 0.1;
const MAX_RESULT_CHARS = 16_000;
/** Room for a page of results, which the next message may refer to. */
const MAX_PAST_RESULT_CHARS = 4000;
/** The share of those limits, and of the history, that is left after each overflow of the model's context. */
const ROOM = [1, 1 / 2, 1 / 4, 1 / 10, 0];
const SMALLEST_RESULT_CHARS = 600;

export const MAX_OVERFLOWS = ROOM.length - 1;

/** All that may differ between two requests for the same question. */
export interface Approach {
  mode: Mode;
  mayCall: boolean;
  traits: Traits;
  /** How often the model's context has overflowed, up to `MAX_OVERFLOWS`. */
  overflows: number;
  shown: Shown;
  note?: string;
  format?: ReplyFormat;
  prompt?: Prompt;
}

/** A short prompt for one step, in place of the whole conversation. */
export interface Prompt {
  system: string;
  /** Pairs of a message and the right answer. With `system`, they are the same for every user. */
  examples: [message: string, answer: string][];
  /** The rest, ending with a user's message. `room` is the share of its usual size that may be used. */
  turns(room: number): ChatMessage[];
}

export function formOf({ mode, mayCall, traits }: Approach): Style['form'] {
  if (mode !== 'native') return mayCall ? 'plan' : 'flat';
  return !mayCall && traits.flatWithoutTools ? 'flat' : 'native';
}

export const tokenLimit = ({ maxTokens, thinkingTokens }: ModelSettings, { thinksLong }: Traits): number =>
  maxTokens + (thinksLong ? thinkingTokens : 0);

export function buildRequest(
  question: Question,
  approach: Approach,
  settings: ModelSettings,
  source: string,
): ChatRequest {
  const { traits } = approach;
  const request: ChatRequest = { model: question.model, messages: messagesFor(question, approach, settings, source) };
  const tools = [...approach.shown.core, ...approach.shown.added];
  if (formOf(approach) === 'plan') {
    request.response_format = {
      type: 'json_schema',
      json_schema: { name: 'plan', schema: planSchema(planChoices(tools, question)) },
    };
  }
  if (approach.format) request.response_format = approach.format;
  // `tool_choice` is never sent: the default is what we want, and several providers refuse the other values.
  if (approach.mode === 'native' && approach.mayCall) {
    request.tools = tools.map((tool) => toolSpec(tool, traits));
    if (traits.reasoningOff) request.reasoning_effort = 'none';
  }
  if (!traits.noStreaming) Object.assign(request, { stream: true, stream_options: { include_usage: true } });
  request.temperature = formOf(approach) === 'plan' ? PLAN_TEMPERATURE : settings.temperature;
  if (approach.prompt && approach.format) request.temperature = 0;
  request[traits.newTokenLimit ? 'max_completion_tokens' : 'max_tokens'] = tokenLimit(settings, traits);
  for (const name of traits.omit ?? []) delete request[name as keyof ChatRequest];
  return request;
}

function messagesFor(
  question: Question,
  approach: Approach,
  settings: ModelSettings,
  source: string,
): ChatRequest['messages'] {
  const { traits, prompt } = approach;
  const room = ROOM[approach.overflows] ?? 0;
  const { system, messages, asked } = prompt
    ? stepOf(prompt, question, room)
    : conversationOf(question, approach, { room, source, historyChars: settings.historyChars });

  const { pictures = [] } = question;
  const unseen = traits.noPictures && pictures.length > 0 ? NOTES.noPictures : undefined;
  const note = [unseen, approach.note].filter(Boolean).join(' ');
  const [first, last] = [messages[0], messages.at(-1)] as [ChatMessage, ChatMessage];
  if (note) last.content = withNote(last, note);
  if (traits.noSystemRole) first.content = `${system}\n\n${first.content}`;
  else messages.unshift({ role: 'system', content: system, ...(prompt && { name: 'shared' }) });
  if (prompt && traits.omit?.includes('name')) for (const message of messages) delete message.name;
  if (pictures.length === 0 || traits.noPictures) return messages;
  return messages.map((message) => (message === asked ? withPictures(message, pictures) : message));
}

interface Transcript {
  system: string;
  messages: ChatMessage[];
  /** The one of `messages` that takes the user's pictures. */
  asked: ChatMessage;
}

/**
 * A server may keep the messages that have a `name` on disk. So a client's instructions, which often tell of its user,
 * come after those.
 */
function stepOf(
  { system, examples, turns }: Prompt,
  { instructions, instructedBy }: Question,
  room: number,
): Transcript {
  const own = turns(room);
  const isPrivate = instructedBy === 'client';
  if (isPrivate) own[0]!.content = `<instructions>${instructions}</instructions>\n${own[0]!.content}`;
  const messages = [
    ...examples.flatMap(([message, answer]): ChatMessage[] => [
      { role: 'user', name: 'example', content: message },
      { role: 'assistant', name: 'example', content: answer },
    ]),
    ...own,
  ];
  return { system: [system, !isPrivate && instructions].filter(Boolean).join('\n\n'), messages, asked: own.at(-1)! };
}

function conversationOf(
  question: Question,
  approach: Approach,
  { room, source, historyChars }: { room: number; source: string; historyChars: number },
): Transcript {
  const form = formOf(approach);
  const style = (chars: number): Style => ({
    form,
    source,
    traits: approach.traits,
    omitFromContext: question.omitFromContext ?? [],
    resultChars: Math.max(SMALLEST_RESULT_CHARS, chars * room),
  });
  const past = style(MAX_PAST_RESULT_CHARS);
  const open = openExchange(withNames(question), style(MAX_RESULT_CHARS));
  return {
    system: systemPrompt(question, approach.shown, form === 'plan'),
    messages: [
      ...fitHistory(question.history, historyChars * room, (exchange) => pastExchange(exchange, past)),
      ...open,
    ],
    asked: open[0]!,
  };
}

function withNames({ current, names = {} }: Question): Exchange {
  if (!current.context || Object.keys(names).length === 0) return current;
  return { ...current, context: { ...current.context, names: fitNames(names, current.message) } };
}

function withPictures({ content }: ChatMessage, pictures: string[]): PictureMessage {
  const parts = pictures.map((url) => ({ type: 'image_url' as const, image_url: { url } }));
  return { role: 'user', content: [{ type: 'text', text: content ?? '' }, ...parts] };
}

/** A note is added to the last message, because some providers refuse a late system message, or a user's after a tool's. */
function withNote({ role, content }: ChatMessage, note: string): string {
  if (role !== 'tool') return `${content}\n\n<note>${note}</note>`;
  return JSON.stringify({ ...(JSON.parse(content ?? '{}') as object), systemNote: note });
}
