import { type Args, excessOfText, isRecord, type ToolResult } from '#contracts';
import { boundResult, compileFormat, type ReplyFormat, type Round } from '../model/index.js';
import { type ClientResult, type ClientTool, MAX_MESSAGE_LENGTH, runIdOfCall } from '../runs/index.js';
import { readClientTools } from './client-tools.js';
import { parseField, refusal } from './parse-field.js';
import { type ClientMessage, WIRE, type Wire } from './wire.js';

export const MAX_FILES = 10;
/** The model is shown no more of an earlier message's result. */
const MAX_PAST_RESULT_LENGTH = 4000;
const INLINE_PICTURE = /^data:image\/(?:png|jpeg|webp|gif);base64,./;

export interface Said {
  message: string;
  /** The calls of the client's own tools, with their results. */
  rounds: Round[];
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
  tools?: ClientTool[];
}

/** The results with which a client answers the calls that a run handed it. */
export interface ToolResults {
  runId: string;
  results: Map<string, ClientResult>;
}

export const readRequest = (body: unknown): Wire['ChatRequest'] => parseField(WIRE.ChatRequest, body ?? {});

/** Null unless the messages end with tool results. The run has all the rest already. */
export function readToolResults({ messages }: Wire['ChatRequest']): ToolResults | null {
  const from = messages.findLastIndex(({ role }) => role === 'user' || role === 'assistant') + 1;
  const results = messages.slice(from).flatMap((message, index): [string, ClientResult][] => {
    if (message.role !== 'tool') return [];
    if (!message.tool_call_id) throw refusal(`messages.${from + index}.tool_call_id`, 'a tool message must have one');
    return [[message.tool_call_id, { output: outputOf(message) }]];
  });
  return results[0] ? { runId: runIdOfCall(results[0][0]), results: new Map(results) } : null;
}

export function readChat({ messages, response_format: format, ...request }: Wire['ChatRequest']): Chat {
  const declared = (request.tools ?? []).map((tool) => tool.function);
  const tools = readClientTools(declared, (_name, index) => `tools.${index}.function`);
  const instructions = messages
    .filter(({ role }) => role === 'system' || role === 'developer')
    .map(textOf)
    .join('\n\n');
  const earlier = pairUp(messages, tools ?? []);
  const last = earlier.pop();
  if (!last || last.reply !== null) throw refusal('messages', "the last message must be the user's, or a tool's");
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
    ...(tools && request.tool_choice !== 'none' && { tools }),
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

function pairUp(messages: ClientMessage[], tools: ClientTool[]): Said[] {
  const pairs: Said[] = [];
  for (const [index, each] of messages.entries()) {
    const [text, last] = [textOf(each), pairs.at(-1)];
    // The same words again, with no reply between, were sent again because the first try broke.
    const isResent = last?.reply === null && last.rounds.length === 0 && last.message === text;
    if (each.role === 'user' && !isResent) pairs.push({ message: text, rounds: [], reply: null });
    if (each.role !== 'assistant') continue;
    const round = last && roundAt(messages, index, tools);
    if (round) last.rounds.push(round);
    if (round || !text) continue;
    if (last) last.reply = last.reply === null ? text : `${last.reply}\n\n${text}`;
    else pairs.push({ message: '', rounds: [], reply: text });
  }
  return pairs;
}

/** Only answered calls of the client's declared tools are kept, so a history cannot claim that a team's tool ran. */
function roundAt(messages: ClientMessage[], index: number, tools: ClientTool[]): Round | null {
  const answers = new Map<unknown, ClientMessage>();
  for (let at = index + 1; messages[at]?.role === 'tool'; at++) answers.set(messages[at]!.tool_call_id, messages[at]!);
  const calls = (messages[index]!.tool_calls ?? []).flatMap(({ id, function: called }, position) => {
    const [tool, answer] = [tools.find(({ name }) => name === called?.name), answers.get(id)];
    if (!tool || !answers.delete(id)) return [];
    const given = jsonOr(called!.arguments);
    const args: Args = isRecord(given) ? given : {};
    const whole = { success: true, message: `The app ran ${tool.name}.`, output: outputOf(answer!) } as const;
    const result = JSON.parse(boundResult(whole, MAX_PAST_RESULT_LENGTH)) as ToolResult;
    return { call: { wireId: `call_${index}_${position}`, name: tool.name, args }, result };
  });
  if (calls.length === 0) return null;
  return {
    assistant: { text: textOf(messages[index]!), calls: calls.map(({ call }) => call) },
    outcomes: calls.map(({ call, result }) => ({ args: call.args, effect: 'read', result })),
  };
}

const outputOf = (message: ClientMessage): unknown => jsonOr(textOf(message));

/** An object or a list is parsed, so that the model is not shown it with its quotes escaped. Other text stays text. */
function jsonOr(text: unknown): unknown {
  if (typeof text !== 'string' || !/^\s*[[{]/.test(text) || excessOfText(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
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
