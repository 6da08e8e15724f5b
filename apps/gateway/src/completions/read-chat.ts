import { Problem } from '../http/problem.js';
import { compileFormat, type ReplyFormat } from '../model/index.js';
import { MAX_MESSAGE_LENGTH } from '../runs/index.js';
import { type ClientMessage, WIRE, type Wire } from './wire.js';

const MAX_FILES = 10;
const INLINE_PICTURE = /^data:image\/(?:png|jpeg|webp|gif);base64,./;

export interface Said {
  message: string;
  reply: string | null;
}

/** A client's messages, as a run takes them. */
export interface Chat {
  instructions: string;
  earlier: Said[];
  message: string;
  fileIds: string[];
  /** As data URLs. */
  pictures?: string[];
  format?: ReplyFormat;
}

const refusal = (param: string, why: string): Problem =>
  new Problem(422, 'invalid_request', `${param}: ${why}.`, { fields: { param } });

export function readRequest(body: unknown): Wire['ChatRequest'] {
  const parsed = WIRE.ChatRequest.safeParse(body ?? {});
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw refusal(path.join('.'), message);
}

export function readChat({ messages, response_format: format }: Wire['ChatRequest']): Chat {
  const instructions = messages
    .filter(({ role }) => role === 'system' || role === 'developer')
    .map(textOf)
    .join('\n\n');
  const earlier = pairUp(messages);
  const last = earlier.pop();
  if (!last || last.reply !== null) throw refusal('messages', "the last message must be the user's");
  const attached = attachedTo(messages.findLast(({ role }) => role === 'user')!);

  if (!last.message && !attached.pictures) throw refusal('messages', 'the last message has no text');
  if (last.message.length > MAX_MESSAGE_LENGTH)
    throw refusal('messages', `the last message may have up to ${MAX_MESSAGE_LENGTH} characters`);
  if (instructions.length > MAX_MESSAGE_LENGTH)
    throw refusal('messages', `the system messages may have up to ${MAX_MESSAGE_LENGTH} characters in all`);
  return {
    instructions,
    earlier,
    message: last.message,
    ...attached,
    ...(format && format.type !== 'text' && { format: usable(format) }),
  };
}

function usable(format: ReplyFormat): ReplyFormat {
  if (JSON.stringify(format).length > MAX_MESSAGE_LENGTH)
    throw refusal('response_format', `it may have up to ${MAX_MESSAGE_LENGTH} characters`);
  try {
    compileFormat(format);
  } catch (error) {
    throw refusal('response_format', `its schema cannot be used: ${(error as Error).message}`);
  }
  return format;
}

/** Tool messages are left out: they are of the client's own tools, which the model is not given. */
function pairUp(messages: ClientMessage[]): Said[] {
  const pairs: Said[] = [];
  for (const each of messages) {
    const [text, last] = [textOf(each), pairs.at(-1)];
    // The same words again, with no reply between, were sent again because the first try broke.
    const isResent = last?.reply === null && last.message === text;
    if (each.role === 'user' && !isResent) pairs.push({ message: text, reply: null });
    if (each.role !== 'assistant' || !text) continue;
    if (last) last.reply = last.reply === null ? text : `${last.reply}\n\n${text}`;
    else pairs.push({ message: '', reply: text });
  }
  return pairs;
}

function textOf({ content }: ClientMessage): string {
  const text = Array.isArray(content) ? content.flatMap((part) => part.text ?? []).join('\n') : content;
  return text?.trim() ?? '';
}

/** Reads the last message's files. A link is refused, since the gateway fetches no address that a user names. */
function attachedTo({ content }: ClientMessage): Pick<Chat, 'fileIds' | 'pictures'> {
  const others = Array.isArray(content) ? content.filter((part) => part.text === undefined) : [];
  if (others.length > MAX_FILES) throw refusal('messages', `a message may have up to ${MAX_FILES} files`);
  const unread = others.find(
    ({ file, image_url: picture }) => !file?.file_id && !INLINE_PICTURE.test(picture?.url ?? ''),
  );
  if (unread) {
    const taken = 'text, a PNG, JPEG, WebP or GIF as a base64 data URL, or a file_id from POST /v1/files';
    throw refusal('messages', `this "${unread.type.slice(0, 30)}" part cannot be read. Send ${taken}`);
  }
  const pictures = others.flatMap(({ file, image_url: picture }) => (file?.file_id ? [] : [picture!.url]));
  return { fileIds: others.flatMap(({ file }) => file?.file_id || []), ...(pictures.length > 0 && { pictures }) };
}
