import { IANAZone } from 'luxon';
import { z } from 'zod';
import { digest } from '#platform';
import { readClientTools } from '../completions/client-tools.js';
import type { InlineFile } from '../completions/inline-files.js';
import { parseField, refusal } from '../completions/parse-field.js';
import { MAX_FILES } from '../completions/read-chat.js';
import { type ClientResult, MAX_MESSAGE_LENGTH, type Run, runIdOfCall } from '../runs/index.js';
import { MESSAGE, type UiRequest } from './wire.js';

const MAX_REASON_LENGTH = 1000;
const DATA_URL = /^data:(?:[\w.+-]{1,100}\/[\w.+-]{1,100})?(?:;[\w.=-]{1,100}){0,5};base64,./;
/** An upload's address. In a chat's history it ends with the digest that the file had when it was first sent. */
const UPLOAD_URL = /^(?:https?:\/\/[^?#]{1,300})?\/v1\/files\/([\w-]{1,64})(?:#([\w-]{1,64}))?$/;

const textPart = z.object({ text: z.string() });
const filePart = z.object({ url: z.string(), filename: z.string().max(200).nullish() });
const toolPart = z.object({
  toolCallId: z.string(),
  state: z.string(),
  providerExecuted: z.boolean().nullish(),
  output: z.unknown().optional(),
  errorText: z.string().nullish(),
  approval: z.object({ id: z.string(), approved: z.boolean().nullish(), reason: z.string().nullish() }).nullish(),
});

type ClientMessage = z.output<typeof MESSAGE>;
export type ToolPart = z.output<typeof toolPart>;
export type Attachment = { digest: string } & (InlineFile | { fileId: string });

export interface UserMessage {
  id: string;
  text: string;
  files: Attachment[];
}

/** What the client has added to an assistant message. */
export interface Answers {
  runId: string;
  /** By the id of the request that each answers. */
  decisions: Map<string, { approve: boolean; reason?: string }>;
  results: Map<string, ClientResult>;
}

/** A request has a user's message, answers, or both. */
export interface Turn {
  message?: UserMessage;
  answers?: Answers;
  /** The assistant message that the request continues or follows, if the client sent it. */
  assistant?: { id: string; calls: ToolPart[] };
  given: Run['given'];
}

export function readTurn({ messages, messageId, system, tools, timeZone }: UiRequest): Turn {
  if (timeZone != null && !IANAZone.isValidZone(timeZone))
    throw refusal('timeZone', 'must be a zone such as Europe/Paris');
  const declared = Object.entries(tools ?? {}).map(([name, tool]) => ({ ...tool, name }));
  const own = readClientTools(declared, (name) => `tools.${name}`);
  const given = system || own ? { instructions: system || undefined, tools: own } : undefined;

  // The SDK names an earlier assistant message when the user answers an approval in it.
  const named = messages.findIndex(({ id, role }) => id === messageId && role === 'assistant');
  const at = named < 0 ? messages.length - 1 : named;
  const read = (index: number): ClientMessage => parseField(MESSAGE, messages[index], `messages.${index}`);
  const last = read(at);
  if (last.role === 'user') {
    const before = messages[at - 1]?.role === 'assistant' ? readAssistant(read(at - 1), `messages.${at - 1}`) : {};
    return { ...before, message: readUser(last, `messages.${at}`), given };
  }
  const continued = last.role === 'assistant' && readAssistant(last, `messages.${at}`);
  if (continued && continued.answers) return { ...continued, given };
  throw refusal(
    `messages.${at}`,
    "it must be the user's, or hold an answer to an approval or a result of the client's own tool",
  );
}

function readUser({ id, parts }: ClientMessage, field: string): UserMessage {
  const [texts, files]: [string[], Attachment[]] = [[], []];
  for (const [index, part] of parts.entries()) {
    const at = `${field}.parts.${index}`;
    if (part.type === 'text') texts.push(parseField(textPart, part, at).text);
    else if (part.type === 'file') files.push(attachmentOf(parseField(filePart, part, at), at));
    // A data part is the page's own, and the SDK does not show it to a model either.
    else if (!part.type.startsWith('data-')) throw refusal(`${at}.type`, 'must be text or file');
  }
  const text = texts.join('\n').trim();
  if (!text && files.length === 0) throw refusal(`${field}.parts`, 'the message has no text and no file');
  if (text.length > MAX_MESSAGE_LENGTH)
    throw refusal(`${field}.parts`, `the text may have up to ${MAX_MESSAGE_LENGTH} characters`);
  if (files.length > MAX_FILES) throw refusal(`${field}.parts`, `a message may have up to ${MAX_FILES} files`);
  return { id, text, files };
}

/** Any other link is refused, since the gateway fetches no address that a user names. */
function attachmentOf({ url, filename }: z.output<typeof filePart>, field: string): Attachment {
  if (DATA_URL.test(url)) return { url, name: filename ?? undefined, digest: digest(url) };
  const [, fileId, known] = UPLOAD_URL.exec(url) ?? [];
  if (fileId) return { fileId, digest: known ?? digest(fileId) };
  throw refusal(`${field}.url`, 'must be a data URL in base64 that is not empty, or /v1/files/{id} of an upload');
}

function readAssistant({ id, parts }: ClientMessage, field: string): Pick<Turn, 'assistant' | 'answers'> {
  const calls = parts.flatMap((part, index) =>
    /^tool-|^dynamic-tool$/.test(part.type) ? [parseField(toolPart, part, `${field}.parts.${index}`)] : [],
  );
  const [decisions, results]: [Answers['decisions'], Answers['results']] = [new Map(), new Map()];
  for (const { toolCallId, state, approval, providerExecuted, output, errorText } of calls) {
    if (state === 'approval-responded') {
      if (approval?.approved == null) throw refusal(`${field}.parts`, 'approval.approved must be true or false');
      // A refusal would come again with each later request, since the SDK cannot change an answer.
      const reason = approval.reason?.slice(0, MAX_REASON_LENGTH).toWellFormed();
      decisions.set(approval.id, { approve: approval.approved, reason });
    } else if (!providerExecuted && state === 'output-available') results.set(toolCallId, { output });
    else if (!providerExecuted && state === 'output-error') results.set(toolCallId, { error: errorText ?? '' });
  }
  const hasAnswers = decisions.size + results.size > 0;
  return {
    assistant: { id, calls },
    answers: hasAnswers ? { runId: runIdOfCall(calls[0]!.toolCallId), decisions, results } : undefined,
  };
}
