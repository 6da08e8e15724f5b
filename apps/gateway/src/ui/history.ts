import type { FileUIPart, ToolUIPart } from 'ai';
import { approverNoticeOf, isSettled, mayHaveWritten, type Run } from '../runs/index.js';
import { type Call, callsToShow, isForClient, metadataOf, outcomeOf, uiCallsOf } from './parts.js';
import type { Message } from './wire.js';

type Part = Message['parts'][number];

/** Ends the id of a user's message that has no id of the client's: it was edited since, or came through another route. */
const USER_SUFFIX = '-user';

/** The run that the history has named a message after. */
export const runIdOfMessage = (id: string): string | null =>
  id.endsWith(USER_SUFFIX) ? id.slice(0, -USER_SUFFIX.length) : null;

/** False where the message was a typed yes or no, which resumed an earlier message's run. */
export const isRunOf = (run: Run, messageId: string): boolean =>
  run.chat?.messageId === messageId || run.id === runIdOfMessage(messageId);

/** A conversation's runs, oldest first, as UI messages. A run under way has only its user's: resuming gives the rest. */
export function messagesOf(runs: Run[]): Message[] {
  const runIds = new Set<string | null>(runs.map(({ id }) => id));
  return runs.flatMap((run, index) => {
    const isReplaced = run.chat && runs.slice(index + 1).some(({ chat }) => chat?.messageId === run.chat!.messageId);
    // A message that was retried or edited is hidden in favour of the later one, unless its run made a change.
    if (isReplaced && isSettled(run) && !mayHaveWritten(run) && !approverNoticeOf(run)) return [];
    const hasOwnId = run.chat && !isReplaced && !runIds.has(runIdOfMessage(run.chat.messageId));
    const id = hasOwnId ? run.chat!.messageId : run.id + USER_SUFFIX;
    const asked: Message = { id, role: 'user', parts: [...fileParts(run), ...textParts(run.message)] };
    if (!isSettled(run)) return [asked];
    return [asked, { id: run.id, role: 'assistant', metadata: metadataOf(run), parts: answerParts(run) }];
  });
}

const textParts = (text: string | null): Part[] => (text ? [{ type: 'text', text, state: 'done' }] : []);

/** The digest lets "regenerate" find the message's run, though the file's bytes are no longer in the message. */
const fileParts = ({ context, chat }: Run): FileUIPart[] =>
  (context.files ?? []).map(({ id, name, picture }, index) => ({
    type: 'file',
    filename: name,
    mediaType: picture ? 'image/*' : 'application/octet-stream',
    url: `/v1/files/${id}${chat ? `#${chat.fileDigests[index]}` : ''}`,
  }));

/** In the order of the stream: a step for each round, then the text, then what the client must answer. */
function answerParts(run: Run): Part[] {
  const calls = callsToShow(uiCallsOf(run));
  const text = run.reply ?? (run.status === 'awaiting_approval' ? approverNoticeOf(run) : '');
  const last = text ? calls.filter(isForClient) : [];
  const steps = [
    ...run.rounds.map((_round, index) =>
      calls.filter((call) => call.round === index + 1 && !last.includes(call)).map(toolPart),
    ),
    textParts(text),
    last.map(toolPart),
  ];
  return steps.flatMap((parts) => (parts.length > 0 ? [{ type: 'step-start' }, ...parts] : []));
}

function toolPart(call: Call): ToolUIPart {
  const { id, name, args, result, request, state } = call;
  const head = {
    type: `tool-${name}`,
    toolCallId: id,
    input: args ?? {},
    providerExecuted: state !== 'with_client',
  } as const;
  if (!result)
    return request
      ? { ...head, state: 'approval-requested', approval: request }
      : { ...head, state: 'input-available' };
  const outcome = outcomeOf(call, result);
  if (outcome.state !== 'output-denied') return { ...head, ...outcome };
  return { ...head, ...outcome, approval: { id, approved: false, reason: result.reason as string | undefined } };
}
